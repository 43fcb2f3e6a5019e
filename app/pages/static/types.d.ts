// The JSON that the server sends, for `tsc`. Browsers never load this file.

export type Child = Node | string | number | false | null | undefined | Child[];
export type Point = [number, number];
export type Box = [number, number, number, number];

export interface Shape {
  tag: string;
  style: string;
  at: Record<string, string | number>;
  text: string;
  title: string;
}
export interface Token {
  figure: string;
  x: number;
  y: number;
  radius: number;
  facing: number | null;
  oblong: Point | null;
}
export interface Picture {
  frame: Box;
  focus: Box;
  cell: number;
  shapes: Shape[];
  tokens: Token[];
  spots: Record<string, Point>;
}

export interface Gauge {
  counter: string;
  label: string;
  left: number;
  most: number;
  rises: boolean;
}
export interface Stat {
  name: string;
  label: string;
  icon: string;
  value: number;
  most: number | null;
  base: number | null;
}
export interface Thing {
  name: string;
  label: string;
  kind: string;
  icon: string;
  note: string;
  help: string;
  dim: boolean;
  secret: boolean;
}
export interface Card {
  id: string;
  name: string;
  kind: string;
  side: "hero" | "ally" | "foe" | "";
  colour: number;
  icon: string;
  number: string;
  status: string;
  place: string;
  life: Gauge | null;
  counters: Stat[];
  stats: Stat[];
  things: Thing[];
}
export interface Frame {
  entry: number;
  quest: string;
  outcome: string;
  phase: string;
  round: number;
  acting: string[];
  picture: Picture | null;
  cards: Card[];
}

export interface Throw {
  purpose: string;
  die: string;
  count: number;
  faces: string[];
  counted: string;
  natural: number;
  score: string;
  changes: string[];
  symbols: string[][];
}
export interface Beat {
  topic: string;
  text: string;
  throws: Throw[];
}
export interface Step {
  number: number;
  by: string;
  command: string;
  amendable: boolean;
  asked: string;
}
export interface Line {
  number: number;
  last: number;
  abandoned: boolean;
  replayed: boolean;
  beats: Beat[];
  steps: Step[];
  putBack: { tasks: string[]; figures: string[] } | null;
}
export interface Rule {
  id: string;
  text: string;
  ruling: string;
  origin: string;
  name: string;
  options: Record<string, string>;
  off: boolean;
}
export interface Why {
  causes: { depth: number; entry: number; text: string }[];
  rules: Rule[];
}

export interface Choice {
  value: string;
  label: string;
  help: string;
  group: string;
}
export type Kind = "figure" | "place" | "point" | "number" | "choice" | "flag" | "stat" | "text";
export interface Parameter {
  name: string;
  label: string;
  kind: Kind;
  required: boolean;
  keyword: string;
  many: boolean;
  least: number | null;
  most: number | null;
  choices: Choice[];
  quoted: boolean;
  also: Kind | null;
  choices_after: Record<string, Choice[]>;
}
export interface Command {
  verb: string;
  by: "figure" | "table" | "gm";
  actor: string;
  help: string;
  label: string;
  icon: string;
  open: boolean;
  listed: boolean;
  parameters: Parameter[];
}
export interface Action {
  line: string;
  actor: string;
  verb: string;
  args: string[];
  label: string;
  subject: Choice | null;
  figures: string[];
}
export interface Answer {
  line: string;
  args: string[];
  label: string;
  help: string;
}
export interface Question {
  number: number;
  text: string;
  waitsFor: string;
  verb: string;
  faces: string[];
  dice: number;
  several: boolean;
  answers: Answer[];
}
export interface Piece {
  id: string;
  label: string;
  kind: string;
  icon: string;
  places: string[];
  hidden: boolean;
}
export interface Dispute {
  number: number;
  target: number;
  by: string;
  claim: string;
  rules: string[];
  verdict: string;
  reason: string;
  remarks: string[];
}
export interface Table extends Frame {
  version: string;
  last: number;
  seat: string;
  seatName: string;
  actor: string;
  actors: string[];
  mine: string[];
  realDice: boolean;
  underWay: boolean;
  atStake: string;
  betweenQuests: boolean;
  mapped: boolean;
  question: Question | null;
  actions: Action[];
  takeTurn: string;
  commands: Command[];
  pieces: Piece[];
  story: Line[];
  disputes: Dispute[];
}

export interface Amendment {
  ready: boolean;
  seen: number;
  was: Beat[];
  now: Beat[];
  rolls: string[];
  illegal: { beats: Beat[]; reason: string }[];
  needed: Question[];
  tasks: string[];
}
export interface Seat {
  seat: string;
  name: string;
  figures: string[];
  link: string;
  code: string;
  player: string;
  dice: string;
  cards: string;
}
export interface Tally {
  seat: string;
  die: string;
  source: string;
  face: string;
  dice: number;
  observed: number;
  expected: number;
  suspect: boolean;
}
export interface Monster {
  kind: string;
  label: string;
  icon: string;
  stats: Record<string, number>;
}
export interface Option {
  name: string;
  label: string;
  help: string;
  value: string;
  values: string[];
  least: number;
  most: number;
}
export interface Pack {
  name: string;
  title: string;
  problem?: string;
  base: string;
  geometry: string;
  quests: Choice[];
  parties: Choice[];
  classes: { value: string; label: string; icon: string }[];
  options: Option[];
}
export interface SavedGame {
  file: string;
  name: string;
  problem?: string;
  open: boolean;
  quest: string;
  played: number;
  heroes: Card[];
  latest: string[];
}
export interface Lobby {
  games: SavedGame[];
  files: string[];
  packs: Pack[];
}

export interface Quest {
  number: number;
  title: string;
  entry: number;
}
export interface Luck {
  percentile: number | null;
  scores: { die: string; counted: string; dice: number; scored: number; expected: number }[];
  faces: { die: string; face: string; rolled: number; expected: number }[];
}
/** `life` and `purse` are points of an entry and a value. */
export interface Member {
  id: string;
  name: string;
  dealt: number;
  taken: number;
  life: Point[];
  purse: Point[];
  luck: Luck;
}
export interface Chapter {
  title: string;
  entry: number;
  digest: string;
  passages: { kind: string; text: string }[];
}
export interface Summary {
  title: string;
  first: number;
  last: number;
  ended: number;
  ends: [string, string];
  money: string;
  chapters: Chapter[];
  milestones: { day: string; quest: string; turn: string; text: string }[];
  table: string[][];
  remarks: string[];
  party: Member[];
}
export interface Findings {
  found: { line: Line; time: number }[];
  count: number;
}
export interface Recap {
  quest: string;
  turn: string;
  sections: Record<string, string[]>;
  receipt: string;
}
/** The long reads under api/. */
export interface Inquiries {
  quests: Quest[];
  summary: Summary;
  previously: Summary | null;
  search: Findings;
  recap: Recap;
}
/** Over a long read. `onProgress` is told how much is done, from 0 to 1. */
export interface Watch {
  signal: AbortSignal;
  onProgress(share: number): void;
}
/** Where the chronicle's views get their data: from the server, or from an exported page. */
export interface Archive {
  seatName: string;
  frame(): Frame;
  quests(): Promise<Quest[]>;
  summary(span: string, watch: Watch): Promise<Summary>;
  search(query: Record<string, string>, watch: Watch): Promise<Findings>;
  recap(): Promise<Recap>;
  openLine(line: Line): unknown;
}

/** What each address under api/ answers with. */
export interface Reads {
  table: Table | null;
  past: Frame & { line: Line };
  story: Line[];
  briefing: { title: string; text: string } | null;
  why: Why;
  commands: Command[];
  dice: Tally[];
  rulings: Dispute[];
  precedents: Dispute[];
  receipt: boolean;
  progress: number | null;
  alternatives: {
    actor: string;
    figures: Choice[];
    question: Question | null;
    actions: Action[];
    commands: Command[];
  };
  monsters: Monster[];
  options: Option[];
  files: string[];
  seats: { seats: Seat[]; address: string; addresses: string[]; lan: boolean };
  lobby: Lobby;
}
export interface Writes {
  do: { entries: number[] };
  amend: Amendment;
  withdraw: { token: string };
  upload: string;
  begin: string;
}

/** How the live table makes the board and the cards answer a tap. A replay has few of these. */
export interface Controls {
  selected?: string;
  targets?: string[];
  changed?: string[];
  spots?: { place: string; label: string; icon: string }[];
  onFigure?: (id: string) => void;
  onPlace?: (place: string, point: Point) => void;
  onNumber?: (card: Card, name: string, label: string) => void;
  onThing?: (card: Card, thing: Thing) => void;
  onLife?: (card: Card, by: number) => void;
}
