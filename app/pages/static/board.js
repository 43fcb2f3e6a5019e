// The board, drawn from the shapes that the server works out for any geometry.
"use strict";

const FINGER = 26; // Pixels that a square or an inch needs, to be tapped.
let wholeBoard = false;

// The part of a board around whoever is to act, or null if all of it is big enough as it is.
function closeUp(picture, frame, play) {
  const [left, top, width, height] = picture.frame;
  const across = $("map").clientWidth / FINGER;
  const acting = picture.tokens.filter(({ figure }) => (play.selected ? figure === play.selected : frame.acting.includes(figure)));
  if (width < 1.5 * across || !acting.length) return null;
  const points = [...acting.map(({ x, y }) => [x, y]), ...(play.spots ?? []).map((place) => picture.spots[place])];
  const [[x, w], [y, h]] = [[left, width], [top, height]].map(([start, whole], axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.min(whole, Math.max(across, high - low + 3));
    return [Math.max(start, Math.min((low + high - size) / 2, start + whole - size)), size];
  });
  return [x, y, w, h];
}

// `play` is how the live table makes it tappable: {selected, targets, spots, onFigure, onPlace}.
function drawBoard(frame, play = {}) {
  const picture = frame.picture;
  $("main").classList.toggle("no-map", !picture);
  if (!picture) return fill($("map"));
  const sheets = new Map(frame.sheets.map((sheet) => [sheet.id, sheet]));
  const unit = Math.max(1, Math.max(picture.frame[2], picture.frame[3]) / 30);
  const near = closeUp(picture, frame, play);
  const zoom = () => { wholeBoard = !wholeBoard; drawBoard(frame, play); };
  const board = svg(
    "svg",
    { viewBox: ((!wholeBoard && near) || picture.frame).join(" "), role: "group", "aria-label": "Board" },
    picture.shapes.map((shape) =>
      svg(shape.tag, { class: shape.style, ...shape.at }, shape.text, shape.title && svg("title", {}, shape.title))),
    // A small base gets a wider area to tap, under everything else that can be tapped.
    play.onFigure && picture.measured && picture.tokens.map(({ figure, x, y }) =>
      svg("circle", { class: "near", cx: x, cy: y, r: unit, onclick: pressable("", () => play.onFigure(figure)).onclick })),
    (play.spots ?? []).map((place) => drawSpot(place, picture.spots[place], unit, play)),
    picture.tokens.map((token) => drawToken(token, sheets.get(token.figure), frame, play)),
  );
  if (picture.measured && play.onPoint) {
    board.addEventListener("click", (event) => {
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
      play.onPoint(`${point.x.toFixed(1)},${point.y.toFixed(1)}`);
    });
  }
  fill($("map"), board, near && button(wholeBoard ? "Close up" : "Whole board", zoom, { class: "zoom" }));
}

function drawSpot(place, [x, y], unit, play) {
  return svg(
    "g",
    { class: "spot", transform: `translate(${x} ${y}) scale(${unit})`, ...pressable(`Go to ${place}`, () => play.onPlace(place)) },
    svg("rect", { class: "reach", x: -0.5, y: -0.5, width: 1, height: 1 }),
    svg("rect", { x: -0.36, y: -0.36, width: 0.72, height: 0.72, rx: 0.14 }),
    svg("circle", { r: 0.1 }),
  );
}

// Sides differ in shape as well as colour: the first is rounded, and its foes have corners.
function drawBase(token, foe, size, style) {
  const [x, y] = (token.oblong ?? [token.radius, token.radius]).map((half) => half / token.radius + size - 1);
  if (!foe) return svg("rect", { class: style, x: -x, y: -y, width: 2 * x, height: 2 * y, rx: token.oblong ? 0.5 : y });
  const cut = token.oblong ? 0 : 0.58 * size;
  const corners = [[cut - x, -y], [x - cut, -y], [x, cut - y], [x, y - cut], [x - cut, y], [cut - x, y], [-x, y - cut], [-x, cut - y]];
  return svg("polygon", { class: style, points: corners.join(" ") });
}

function drawToken(token, sheet, frame, play) {
  const marks = {
    foe: isFoe(sheet, frame),
    acting: frame.acting.includes(token.figure),
    selected: play.selected === token.figure,
    target: play.targets?.includes(token.figure),
    changed: frame.putBack?.figures.includes(token.figure),
  };
  const label = `${sheet.name} on ${sheet.place}`;
  return svg(
    "g",
    {
      class: ["token", ...Object.keys(marks).filter((name) => marks[name])].join(" "),
      transform: `translate(${token.x} ${token.y}) scale(${token.radius})`,
      ...(play.onFigure ? pressable(label, () => play.onFigure(token.figure)) : { role: "img", "aria-label": label }),
    },
    svg("title", {}, label),
    drawBase(token, marks.foe, 1.28, "halo"),
    drawBase(token, marks.foe, 1, "base"),
    token.facing != null && svg("path", { class: "facing", d: "M-.4-.85L0-1.35L.4-.85z", transform: `rotate(${token.facing})` }),
    svg("text", {}, token.badge),
  );
}

const isFoe = (sheet, frame) => sheet.side === "monsters" || (sheet.side !== frame.sheets[0].side && sheet.side !== "");
