// How a piece comes into a picture.

/** @type {Record<string, [duration: number, Keyframe[]]>} */
const ENTRANCES = {
  pop: [320, [{ opacity: 0, scale: 0.6 }, { opacity: 1, scale: 1.08, offset: 0.7 }, { scale: 1 }]],
  flip: [320, [{ scale: "0 1" }, { scale: "1 1" }]],
  roll: [
    650,
    [{ opacity: 0, rotate: "-540deg", translate: "-40px -26px" }, { opacity: 1, offset: 0.2 }, { rotate: "0deg" }],
  ],
  turn: [160, [{ rotate: "-36deg" }, { rotate: "0deg" }]],
};

export function mayAnimate() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {SVGElement} piece */
export function enter(piece) {
  const { enters, delay } = piece.dataset;
  if (!enters || !mayAnimate()) return;
  const [duration, steps] = ENTRANCES[enters];
  piece.animate(steps, { duration, delay: 1000 * Number(delay), fill: "backwards", easing: "ease-out" });
}
