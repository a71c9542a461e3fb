/** Makes Leva's rows compact, and matches their colours to the rest of the panel. */
export const LEVA_THEME = {
  colors: {
    elevation1: '#2b3142',
    elevation2: '#171b26',
    elevation3: '#282e3e',
    accent1: '#2f6fdb',
    accent2: '#3d84f5',
    accent3: '#6aa5ff',
    highlight1: '#6b7389',
    highlight2: '#a3abc0',
    highlight3: '#f1f4fb',
  },
  space: { sm: '4px', md: '10px', rowGap: '3px', colGap: '4px' },
  sizes: { controlWidth: '170px', rowHeight: '20px', checkboxSize: '14px', numberInputMinWidth: '52px' },
}

/** The panel's style sheet. Every rule is scoped to the panel. */
export const STYLES = `
.playset-inspector {
  position: absolute; top: 8px; right: 8px; z-index: 10; display: flex; flex-direction: column; overflow: hidden;
  width: 304px; max-width: calc(100% - 16px); max-height: calc(100% - 16px); border-radius: 8px; outline: none;
  background: #171b26; color: #a3abc0; box-shadow: 0 0 0 1px #ffffff14, 0 6px 20px #0006; color-scheme: dark;
  font: 11px/20px ui-monospace, SFMono-Regular, Menlo, 'Roboto Mono', monospace; text-align: left; pointer-events: auto;

  &:has(> [aria-expanded=false]) { width: auto; }
  b, em { color: #f1f4fb; font: inherit; }
  small { margin-left: auto; color: #858ea5; font: inherit; }
  p { margin: 0 10px 4px; line-height: 15px; overflow-wrap: anywhere; }
  [role=alert] { color: #ff8f85; }
  [data-unit]::after { content: ' ' attr(data-unit); color: #6b7389; }
  input:disabled { color: #f1f4fb; }

  .pi-body, [role=tree] {
    overflow: hidden auto; overscroll-behavior: contain; overflow-anchor: none;
    scrollbar-width: thin; scrollbar-color: #414961 transparent;
  }
  .pi-body > section { border-top: 1px solid #ffffff12; }
  .pi-title, [role=treeitem] {
    display: flex; align-items: center; box-sizing: border-box; width: 100%; padding-right: 10px;
    white-space: nowrap; user-select: none;
    > * { overflow: hidden; text-overflow: ellipsis; }
    > i { flex: none; display: grid; place-items: center; width: 18px; height: 20px; }
    > small { padding-left: 10px; }
  }
  .pi-title {
    flex: none; height: 24px; margin: 0; padding-block: 0; padding-left: 4px; border: 0; border-radius: 0;
    background: none; color: inherit; font: inherit; outline-offset: -2px;
    > b { flex: none; max-width: 80%; font-weight: 600; }
  }
  button.pi-title { cursor: pointer; &:hover { background: #ffffff0d; } }
  .pi-bar { height: 28px; background: #232939; }
  section section.pi-title, section section .pi-title { height: 20px; > b { color: #8fbaff; font-weight: 400; } }
  .pi-arrow::before {
    content: ''; border: solid transparent; border-width: 4px 0 4px 6px; border-left-color: #858ea5;
  }
  [aria-expanded=true] > .pi-arrow::before { rotate: 90deg; }

  .pi-buttons {
    display: flex; gap: 4px; padding: 7px 10px 0;
    button {
      width: 62px; height: 20px; margin: 0; padding: 0; border: 0; border-radius: 3px; cursor: pointer;
      background: #323a4f; color: #f1f4fb; font: inherit;
      &:hover { background: #414b66; }
      &[data-on=true], &[aria-pressed=true] { background: #2f6fdb; }
    }
  }

  .pi-buttons button:disabled { background: #232939; color: #6b7389; cursor: default; }
  .pi-toolbar {
    flex: none; padding-bottom: 7px; border-bottom: 1px solid #ffffff12;
    button { flex: 1; }
    .pi-buttons + .pi-buttons { padding-top: 4px; }
    .pi-import { padding: 4px 10px 0; }
    p { margin-block: 6px 0; }
  }
  .pi-row {
    padding: 2px 10px 7px;
    button { flex: 1; }
    select {
      flex: 3; min-width: 0; height: 20px; margin: 0; padding: 0 2px; border: 0; border-radius: 3px;
      background: #282e3e; color: #f1f4fb; font: inherit;
    }
  }
  section:has(> .pi-remove) { position: relative; > .pi-title, &.pi-title { padding-right: 32px; } }
  .pi-remove {
    position: absolute; top: 1px; right: 10px; width: 18px; height: 18px; margin: 0; padding: 0; border: 0;
    border-radius: 3px; background: none; color: #858ea5; font: 14px/18px sans-serif; cursor: pointer;
    &:hover { background: #ffffff14; color: #ff8f85; }
  }
  .pi-top-level { margin: 0 10px 4px; border: 1px dashed #6b7389; border-radius: 3px; text-align: center; }
  [data-drop=true] { outline: 1px solid #ffb020; outline-offset: -1px; }

  .pi-toggles { padding: 0 10px 6px; button { flex: 1; } }
  .pi-scrubber {
    display: flex; padding: 0 10px 6px;
    input { flex: 1; min-width: 0; height: 20px; margin: 0; accent-color: #3d84f5; cursor: pointer; }
    small { width: 54px; text-align: right; }
  }
  .pi-legend { display: flex; justify-content: space-between; }

  .pi-search {
    display: flex; gap: 8px; padding: 0 10px 4px; white-space: nowrap;
    input {
      flex: 1; min-width: 0; height: 20px; margin: 0; padding: 0 6px; border: 0; border-radius: 3px; outline: none;
      background: #282e3e; color: #f1f4fb; font: inherit;
      &:focus { box-shadow: 0 0 0 1px #3d84f5; }
    }
  }
  [role=tree] { margin-bottom: 4px; outline: none; }
  [role=treeitem] {
    cursor: pointer;
    > b:not(:empty) { flex: none; max-width: 60%; margin-right: 8px; }
    > span { color: #858ea5; }
    > small { flex: none; }
    &:hover { background: #ffffff0d; }
    &[aria-selected=true] { background: #2a5cb3; > span, > small { color: #cfe0ff; } }
  }

  table { width: calc(100% - 20px); margin: 0 10px 6px; border-collapse: collapse; font: inherit; line-height: 17px; }
  caption { color: #8fbaff; text-align: left; }
  tr { background: linear-gradient(#3d84f530 0 0) no-repeat; }
  th { padding: 0 4px; font: inherit; text-align: left; overflow-wrap: anywhere; }
  td { padding: 0 4px; color: #f1f4fb; text-align: right; }
}
`
