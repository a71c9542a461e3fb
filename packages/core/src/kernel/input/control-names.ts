const numbered = (prefix: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, i) => prefix + (first + i))

const joined = (prefixes: string, suffixes: string): string[] =>
  prefixes.split(' ').flatMap((prefix) => suffixes.split(' ').map((suffix) => prefix + suffix))

/** The controls of a full-size keyboard, a mouse and a gamepad. Keyboards have further codes, so the list is not closed. */
export function commonControls(): string[] {
  return [
    ...joined('Key', 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'),
    ...numbered('Digit', 0, 9),
    ...numbered('Numpad', 0, 9),
    ...numbered('F', 1, 24),
    ...joined('Numpad', 'Add Subtract Multiply Divide Decimal Enter Equal'),
    ...joined('Shift Control Alt Meta Bracket', 'Left Right'),
    ...joined('Arrow Gamepad GamepadLeftStick GamepadRightStick', 'Up Down Left Right'),
    ...joined('Gamepad', 'A B X Y LB RB LT RT Back Start Home LeftStick RightStick'),
    ...joined('Mouse', 'Left Middle Right'),
    ...'Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock Pause ContextMenu'.split(' '),
    ...'Minus Equal Comma Period Slash Backslash Semicolon Quote Backquote'.split(' '),
  ]
}

/** What people write for a control, in lower case, where no rule leads from one to the other. */
export const NICKNAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  spacebar: 'Space',
  esc: 'Escape',
  return: 'Enter',
  shift: 'ShiftLeft',
  alt: 'AltLeft',
  meta: 'MetaLeft',
  control: 'ControlLeft',
  ctrl: 'ControlLeft',
  leftctrl: 'ControlLeft',
  ctrlleft: 'ControlLeft',
  leftshift: 'ShiftLeft',
  leftmouse: 'MouseLeft',
  mouse0: 'MouseLeft',
  gamepadl1: 'GamepadLB',
  gamepadr1: 'GamepadRB',
  gamepadl2: 'GamepadLT',
  gamepadr2: 'GamepadRT',
}
