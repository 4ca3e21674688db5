/** A piece of the page that redraws itself from the state. */
interface Part {
  el: HTMLElement;
  update?(): void;
  /** Runs ten times a second, for clocks. */
  tick?(): void;
}

/** What there is to draw of one racer's board. */
interface Picture<View = unknown, Solution = unknown, Review = unknown> {
  view: View;
  /** There once the round has ended. */
  solution?: Solution;
  review?: Review;
  /** The viewer's own moves that the server has not answered. */
  pending: wire.EngineMove[];
  /** Whether the viewer is playing on this board. */
  mine: boolean;
  /** Whether it takes moves just now. */
  live: boolean;
}

/** How a board reaches the room. */
interface Controls {
  move(move: wire.EngineMove): void;
  /** Absent where hints are off. */
  hint?(): Promise<wire.Hint>;
  /** The board's switches that are on. It lasts for the round. */
  switches: Set<string>;
}

interface Drawing<View = unknown, Solution = unknown, Review = unknown> {
  el: HTMLElement;
  draw(picture: Picture<View, Solution, Review>): void;
}

interface BoardDrawing<View = unknown, Solution = unknown, Review = unknown> extends Drawing<View, Solution, Review> {
  /** The game's own figure, for the bar above the board. */
  gauge: HTMLElement;
}

/** All that the screens know of a game. The type arguments are its parts of the wire. */
interface Game<Options = unknown, View = unknown, Change = unknown, Solution = unknown, Review = unknown> {
  name: "mines" | "maze";
  hasHints: boolean;
  defaults: Options;
  /** The options that are typed into fields and not picked. */
  typed: string[];
  /** The categories that have leaderboards. */
  categories: string[];
  /** The name of the file format that its puzzles can be saved in and opened from. */
  format?: string;
  /** The options that a new race starts with, given those chosen for solo. */
  forRace(options: Options): Options;
  /** Draws the options' fields. With `challenge`, only those that leave the puzzle as it is. */
  fields(options: Options, change: (options: Options) => void, challenge: boolean): HTMLElement;
  describe(options: Options): string;
  describeCategory(category: string): string;
  apply(view: View, change: Change): View;
  board(view: View, controls: Controls): BoardDrawing<View, Solution, Review>;
  /** `among` is how many are shown at once. */
  thumbnail(view: View, among: number): Drawing<View, Solution>;
  /** Fetches what its boards need, so that the clock does not run meanwhile. */
  prepare?(options: Options): Promise<void>;
  /** Says what the latest mine was. */
  explainMine(view: View): string;
}

type Catalogue = typeof import("../assets/lang/en.js").default;
type TextKey = keyof Catalogue;
/** A translation has every key; where English has plural forms, it has its own. */
type Translation = {
  [Key in TextKey]: Catalogue[Key] extends string
    ? string
    : { other: string } & Partial<Record<Intl.LDMLPluralRule, string>>;
};
