// Groups of buttons. Tab stops at one of each, and the arrows reach the rest.

/** @param {Element | null} chosen */
export function makeTabStop(chosen) {
  for (const member of chosen?.parentElement?.children ?? []) member.setAttribute('tabindex', member === chosen ? '0' : '-1');
}

/** @param {Element} member */
export function focusMember(member) {
  makeTabStop(member);
  /** @type {HTMLElement} */ (member).focus();
}

/**
 * The nearest button in the direction of an arrow key, or at an edge, the next in order.
 * @type {(member: Element, key: string) => Element | null | undefined}
 */
export function neighbour(member, key) {
  const members = [...(member.parentElement?.children ?? [])];
  const from = member.getBoundingClientRect();
  const [right, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key] ?? [0, 0];
  const distances = members.map((other) => {
    const { x, y } = other.getBoundingClientRect();
    const [along, aside] = [(x - from.x) * right + (y - from.y) * down, Math.abs((x - from.x) * down + (y - from.y) * right)];
    return along > 1 && (down || aside < 1) ? along + aside / 1000 : Infinity;
  });
  const least = distances.reduce((a, b) => Math.min(a, b));
  return right + down === 0 ? null : members[least < Infinity ? distances.indexOf(least) : members.indexOf(member) + right + down];
}
