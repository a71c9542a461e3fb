/**
 * The default look. It is in a cascade layer and has no specificity, so any class of the game's wins. Controls on both
 * sides are placed by `right` and `bottom`, because a `left` or `top` that the game gives overrules those.
 */
export const TOUCH_STYLES = `@layer playset {
:where([data-playset-touch]) {
  --size: 68px;
  --from-side: calc(24px + var(--column, 0) * (var(--size) + 14px));
  position: absolute;
  right: calc(var(--from-side) + env(safe-area-inset-right, 0px));
  bottom: calc(24px + var(--row, 0) * (var(--size) + 14px) + env(safe-area-inset-bottom, 0px));
  width: var(--size);
  height: var(--size);
  box-sizing: border-box;
  display: grid;
  place-items: center;
  border-radius: 50%;
  background: #14182459;
  box-shadow: inset 0 0 0 2px #ffffff99, 0 0 0 1px #00000033;
  color: #fff;
  font: 600 14px/1 system-ui, sans-serif;
  text-shadow: 0 1px 2px #000000aa;
  cursor: pointer;
}
:where([data-playset-touch][data-side=left]) {
  right: calc(100% - var(--size) - var(--from-side) - env(safe-area-inset-left, 0px));
}
:where([data-playset-touch=stick]) { --size: 132px; }
:where([data-playset-touch=button][data-pressed]) { background: #ffffff73; scale: 0.94; }
:where([data-playset-knob]) { display: grid; place-items: center; }
:where([data-playset-knob]:empty) {
  width: 44%;
  height: 44%;
  border-radius: 50%;
  background: #ffffffb3;
  box-shadow: 0 1px 4px #00000066;
}
:where([data-pressed] > [data-playset-knob]:empty) { background: #fff; }
}`
