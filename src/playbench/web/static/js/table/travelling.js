// Shows a piece going from where it was to where it now is, by comparing two pictures of the table.

/** @typedef {{kind: string, box: DOMRect}} Lying */
/** @typedef {{family: string, size: number, box: DOMRect, pieces: Lying[]}} Noted */
/** @typedef {{spots: Map<string, Noted>, marks: Map<string, DOMRect>}} Picture */

const DURATION = 420;

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
function all(within, selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
}

/** @param {HTMLElement} root */
export function noteWhereAllLies(root) {
  /** @type {Picture} */
  const picture = { spots: new Map(), marks: new Map() };
  for (const spot of all(root, ".spot")) {
    const { id = "", family = "", size } = spot.dataset;
    const pieces = all(spot, ".item").map((one) => ({
      kind: one.dataset.kind ?? "",
      box: one.getBoundingClientRect(),
    }));
    picture.spots.set(id, { family, size: Number(size), box: spot.getBoundingClientRect(), pieces });
  }
  for (const mark of all(root, "[data-key]")) picture.marks.set(mark.dataset.key ?? "", mark.getBoundingClientRect());
  return picture;
}

/**
 * @param {HTMLElement} element
 * @param {DOMRect} from
 */
function slide(element, from, zoom = 1) {
  const to = element.getBoundingClientRect();
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(x, y) < 2) return;
  const steps = { translate: [`${x / zoom}px ${y / zoom}px`, "0 0"], zIndex: [3, 3], pointerEvents: ["none", "none"] };
  element.animate(steps, { duration: DURATION, easing: "ease-in-out" });
}

/**
 * Take the first of a kind out of a list.
 * @param {Lying[]} pieces
 * @param {string} kind
 */
function taken(pieces, kind) {
  const at = pieces.findIndex((piece) => piece.kind === kind);
  return at < 0 ? undefined : pieces.splice(at, 1)[0].box;
}

/**
 * @param {HTMLElement} root
 * @param {Picture} before It is used up.
 */
export function travel(root, before) {
  if (!before.spots.size) return;
  const sizes = new Map(all(root, ".spot").map(({ dataset }) => [dataset.id, Number(dataset.size)]));
  const stacks = all(root, ".middle .row .item:has(> span)");
  /** @type {[HTMLElement, string][]} */
  const arrivals = [];
  for (const spot of all(root, ".spot:is(.row, .fan, .pile, .dice)")) {
    const earlier = before.spots.get(spot.dataset.id ?? "");
    const growth = Number(spot.dataset.size) - (earlier?.size ?? 0);
    for (const piece of all(spot, ".item")) {
      const from = taken(earlier?.pieces ?? [], piece.dataset.kind ?? "");
      if (spot.matches(".pile") ? growth > 0 : !from) arrivals.push([piece, spot.dataset.family ?? ""]);
      else if (from) slide(piece, from);
    }
  }
  for (const [piece, family] of arrivals) {
    const kin = [...before.spots].filter(([, spot]) => spot.family === family);
    const shrunk = kin.filter(([id, { size }]) => (sizes.get(id) ?? 0) < size).map(([, spot]) => spot);
    let from;
    for (const [, { pieces }] of kin) from ??= taken(pieces, piece.dataset.kind ?? "");
    // A stack of alike cards stays where it is when one is taken.
    const stack = piece.closest(".middle") ? null : stacks.find((one) => one.dataset.kind === piece.dataset.kind);
    if (!shrunk.length) from ??= stack?.getBoundingClientRect();
    from ??= (shrunk.find(({ pieces }) => pieces.every(({ kind }) => !kind)) ?? shrunk[0])?.box;
    if (from && family) slide(piece, from);
    else piece.animate({ rotate: [family ? "0deg" : "-360deg", "0deg"], opacity: [0, 1] }, DURATION);
  }
  for (const mark of all(root, "[data-key]")) {
    const from = before.marks.get(mark.dataset.key ?? "");
    if (from && mark instanceof SVGGraphicsElement) slide(mark, from, mark.getScreenCTM()?.a);
  }
}
