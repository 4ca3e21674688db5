/** Given by the bundler: the folder of the catalogues' sections, and the names of all scripts and sheets. */
declare const TEXT_FOLDER: string;
declare const CODE_FILES: string[];

/** What the script inside the page has begun before the modules run. */
interface HeadStart {
  /** The one that was chosen, or else the first of the browser's that there is a catalogue for. */
  language: string;
  /** Requests that have been made, by address. Each answer is taken once. */
  answers: Map<string, Promise<Response>>;
  /** The first socket, on which nothing has been said. */
  socket: WebSocket;
  openSocket(): WebSocket;
}
declare var headStart: HeadStart;

declare module "*.css" {}

interface Signal<T> {
  get(): T;
  set(value: T): void;
}

/** What differs from part to part, or from listener to listener. `part` and the listener's own annotation give it a type. */
// biome-ignore lint/suspicious/noExplicitAny: one list of children holds parts of every kind
type Untyped = any;

/** The description of an element or a part. */
interface VNode {
  type: string | ((props: () => Untyped) => () => VNode | false | undefined);
  props: Untyped;
  children: Child[];
}

type Child = VNode | Element | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((argument: Untyped) => unknown)>;

/** A piece of the page with a life of its own: it has state, follows signals, and is disposed of. */
type Part<Props = object> = (props: Props & { key?: string | number }) => VNode;

interface Lazy<Module> {
  /** For a view: the module, or nothing until it has come. */
  get(): Module | undefined;
  load(): Promise<Module>;
}

interface Resource<T> {
  value: T | undefined;
  error: wire.Error | undefined;
  /** The path that `value` is the answer to. */
  path: string;
  retry(): void;
}

interface Pages<Page> {
  first: Resource<Page>;
  all(): Page[];
  more(): Promise<void>;
}

interface Route {
  page: string;
  id: string;
  search: string;
  hash: string;
}

type Tab = "play" | "watch" | "friends" | "learn" | "me";

/** A page of the site, other than the home page and a room. */
interface Page {
  module: Lazy<{ screen: Part<Route> }>;
  /** It marks what is the viewer's own, so it is not drawn until the socket has said who that is. */
  personal?: boolean;
  /** It keeps its state and the focus when the rest of its address changes. Other pages start afresh. */
  keepsState?: boolean;
  /** A reload would lose the viewer's place, so an upgrade waits until they leave it. */
  delaysReload?: boolean;
  /** The tab that is marked while it is shown, and its name in the browser's own tab. */
  tab?: Tab;
  title?: TextKey;
}

type RoomScreens = Record<
  "solo" | "party" | "queue" | "match" | "bigScreen",
  Lazy<{ screen: Part<{ room: wire.Room }> }>
>;

/** What there is to draw of one racer's board. */
interface Picture<View = unknown, Solution = unknown, Review = unknown> {
  view: View;
  round?: number;
  /** There once the round has ended. */
  solution?: Solution;
  /** In a replay, where everyone is. The board shows it in place of its own summary of the run. */
  overview?: Child;
  review?: Review;
  /** The viewer's own moves that the server has not answered. */
  pending: wire.EngineMove[];
  /** Whether the viewer is playing on this board. */
  mine: boolean;
  /** Whether it takes moves just now. */
  live: boolean;
  /** When a penalty ends, or 0. */
  frozenUntil: number;
  /** What a replay points out: the latest move, or whatever the game's own `momentAt` has returned. */
  lit?: { click?: wire.EngineMove };
}

/** A racer among others on one picture. */
interface Runner<View = unknown> {
  player: string;
  seat: number;
  mark: string;
  view: View;
}

/** Where a review is shown. */
interface ReviewPlace {
  open?: boolean;
  /** The address of a moment in the run's replay. */
  pathTo(moment: { at: number; cell: number }): string;
}

/** How a board reaches the room. */
interface Controls {
  /** The board has been drawn again when this returns. */
  move(move: wire.EngineMove): void;
  /** Absent where hints are off. It gives nothing if the player thinks better of it. */
  hint?(): Promise<wire.Hint | undefined>;
}

/** A figure that runs can be ordered and charted by. More is better, except for time. */
interface Measure {
  /** The leaderboard's `by` parameter. */
  order: string;
  /** Its key in a run's figures and in a trend. */
  field: string;
  label: TextKey<"records">;
  text(value: number): string;
}

/** A switch that narrows leaderboards and trends, by a query parameter that is true or false. */
interface RunFilter {
  parameter: string;
  label: TextKey<"records">;
}

/** How to show the figures that the server sends with a game's runs. */
interface RunFigures<Figures = unknown> {
  measures: Measure[];
  filter?: RunFilter;
  /** The phrases under a run in a list. */
  summary(figures: Figures): (string | false)[];
}

interface GameFiles {
  /** The names of the formats that its puzzles and its runs are saved in. */
  puzzleFormat: string;
  replayFormat?: string;
  /** Whether text in the home page's code field is a puzzle, to be opened as a file. */
  isPuzzleText(text: string): boolean;
  /** Goes to the page for a file, or throws the server's refusal. */
  open(file: Blob): Promise<void>;
}

/** Solo rooms whose puzzles the game picks for the player. They have no settings. */
interface Practice {
  isIn(room: wire.Room): boolean;
  /** Starts the next puzzle, in place of New game. */
  next(room: wire.Room): Promise<void>;
  nextLabel: TextKey<"round">;
  /** Shown with the result, before a link to the player's page. */
  note: TextKey<"round">;
}

/** The times to beat, in seconds. */
type Medals = [bronze: number, silver: number, gold: number];

/** A game's name is known by its key NAME.pitch in the English catalogue. */
type GameName<Key = TextKey> = Key extends `${infer Name}.pitch` ? Name : never;

/** All that the shared screens know of a game. The type arguments are its parts of the wire. */
interface Game<Options = unknown, View = unknown, Change = unknown> {
  name: GameName;
  hasHints: boolean;
  /** Whether the setting `ahead` applies: the server can send what a move will uncover before it is made. */
  sendsAhead?: boolean;
  /** Whether each move goes on from the one before, as the steps of a walk do. */
  movesFormChain?: boolean;
  defaults: Options;
  /** A small puzzle, for the lobby's party preset. */
  partyOptions: Options;
  /** The categories that have leaderboards. */
  categories: readonly string[];
  runFigures?: RunFigures;
  files?: GameFiles;
  practice?: Practice;
  /** Its own pages, by the first part of their address. */
  pages?: Record<string, Page>;
  /** A card on the Learn tab. */
  learnCard?: Lazy<{ learnCard: Part }>;
  /** The goals of a solo game in one of its `categories`. */
  medals?(category: string): Medals | undefined;
  /** The options of an easier puzzle, which is offered after a loss. A mine then only freezes. */
  gentler?(options: Options): Options;
  /** A card on the player's own page. */
  playerCard?: Lazy<{ playerCard: Part }>;
  /** A card on the page of a classroom's event. `path` is the event's route. */
  classReport?: Lazy<{ classReport: Part<ClassReportProps> }>;
  /** For the game's own error reasons: the placeholders of the text "reason.REASON", given the error's detail. */
  reasonValues?: Record<string, (detail: string) => Record<string, string>>;
  /** The options that a new race starts with, given those chosen for solo. */
  forRace(options: Options): Options;
  fields: Lazy<{ optionFields: OptionFields<Options> }>;
  /** Its fields in the preferences. */
  preferences?: Lazy<{ preferenceFields(): Child }>;
  describe(options: Options): string;
  describeCategory(category: string): string;
  apply(view: View, change: Change): View;
  /**
   * For a game whose solo boards all begin alike: how the next of this size begins. A restart then shows it without
   * waiting for the server, and keeps the board's part, which must start afresh when its `round` changes.
   */
  blank?(view: View): View;
  play: Lazy<Play<Options, View>>;
}

/** What is needed to show a game's boards, which is fetched only then. */
interface Play<Options = unknown, View = unknown, Solution = unknown> {
  /** Its element has the class "stage", and holds a "board" and whatever goes below or beside that. */
  board(props: Picture<View> & { controls: Controls }): VNode;
  thumbnail(props: { view: View; solution?: Solution }): VNode;
  /** One board with a marker for each racer, where they all play the same. */
  crowd?(props: { runners: Runner<View>[]; solution?: Solution }): VNode;
  /** Where each racer is, on a picture other than the board. Its element has the class "overview". */
  overview?(props: { runners: Runner<View>[]; solution?: Solution }): VNode;
  /** How many steps someone with that progress is ahead of a view. */
  lead?(view: View, progress: number): number;
  /** A thumbnail's width over its height, if that is not about 1.3. */
  ratio?(view: View): number;
  /** The game's own figure, for the bar above the board. */
  gauge(picture: Picture<View>): Child;
  /** A run's figures, if its review has any. */
  figures?(review: unknown, place: ReviewPlace): Child;
  /** What to point out, if a review has a moment at that instant and cell. */
  momentAt?(review: unknown, at: number, cell: number): Picture["lit"];
  /** The long pauses and the needless guesses in a review. A pause lasts `ms` from `at`. */
  lapses?(review: unknown): { at: number; ms: number; guessed: boolean }[];
  /** Says what the latest mine was. */
  explainMine(view: View): string;
  /** Fetches what its boards need, so that the clock does not run meanwhile. */
  prepare?(options: Options): Promise<void>;
}

type Catalogue = typeof import("../assets/lang/en.json");
type Section = keyof Catalogue;
/** The keys of the core section and of those named. */
type TextKey<Name extends Section = never> = { [S in Name | "core"]: keyof Catalogue[S] }[Name | "core"];
type Translate<Name extends Section> = (key: TextKey<Name>, values?: Record<string, string | number>) => string;

/** The fields of a game's options. With `challenge`, only those that leave the puzzle as it is. */
type OptionFields<Options> = Part<{ options: Options; change(options: Options): void; challenge: boolean }>;

/** `path` is an event's or a class's. The report is fetched again when `played` changes. Only an event has practice. */
type ClassReportProps = { path: string; played: string; teacher: boolean; practises?: boolean };

/** A round as its story is told: a room with one racer for each board, and how long the round has run. */
type Scene = { room: wire.Room; at: number };
