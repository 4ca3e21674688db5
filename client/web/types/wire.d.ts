// Code generated from the Go types by "make generate". DO NOT EDIT.

declare namespace wire {
  interface Access {
    listed?: boolean;
    locked?: boolean;
    password?: string;
    admit?: boolean;
    chatOff?: boolean;
    filter?: boolean;
    classroom?: boolean;
  }
  interface AddBot {
    strength: string;
  }
  interface Admit {
    player: string;
    admitted: boolean;
  }
  interface AskHint {
  }
  interface AskKeys {
  }
  interface Assign {
    player: string;
    team: number;
  }
  interface Board {
    status: string;
    n: number;
    progress: number;
    frozenUntil: number;
    lives?: number;
    seen?: number;
    last?: number[];
    view: unknown;
  }
  interface Call {
    event: string;
    name: string;
    round: number;
    room: string;
    until: number;
  }
  interface Called {
    calls: Call[];
  }
  interface Chat {
    text: string;
    team?: boolean;
  }
  interface Configure {
    settings: Settings;
  }
  interface Create {
    settings: Settings;
    solo?: boolean;
  }
  interface Crowd {
    spectators: number;
  }
  interface Daily {
    date: string;
    opensAt: number;
    try?: string;
    practice?: boolean;
  }
  interface DailyTable {
    date: string;
    game: string;
    puzzle: unknown;
    opensAt: number;
    rows: Row[];
    next?: string;
    own?: Row;
    tried?: boolean;
    held?: boolean;
  }
  interface Duel {
    at: number;
    rival?: string;
    won: boolean;
    change: number;
    rating: number;
    results: string[];
  }
  interface DuelOutcome {
    winner?: string;
    forfeit?: boolean;
    changes?: Record<string, number>;
    unrated?: string;
    lastToday?: boolean;
  }
  interface Duels {
    duels: Duel[];
    rivals: Rivalry[];
  }
  interface EndRound {
  }
  interface Ended {
    round: number;
    result: string;
    saved: boolean;
    standings: Standing[];
    interrupted?: boolean;
    exposed?: boolean;
    seed?: string;
    challenge?: string;
    solution?: unknown;
  }
  interface EngineGuess {
    cell: number;
    chance: number;
  }
  interface EngineHint {
    kind: string;
    cell?: number;
    because: number[];
    usesTotal?: boolean;
    exhausted?: boolean;
    guess?: EngineGuess;
  }
  interface EngineMove {
    action: string;
    cell: number;
    mark?: string;
  }
  interface Entry {
    event: string;
    standing?: EventStanding;
    pairings?: Pairing[];
    acts?: EventAct[];
    key?: string;
    own?: Pairing;
    may?: string[];
  }
  interface Error {
    code: string;
    message: string;
    expected?: number;
    room?: string;
    name?: string;
    reason?: string;
    most?: number;
    detail?: string;
    retryAfter?: number;
  }
  interface Event {
    id: string;
    name: string;
    about?: string;
    format: string;
    settings: Settings;
    rounds?: number;
    heatSize?: number;
    breakMs?: number;
    waitMs?: number;
    deadline?: number;
    listed?: boolean;
    classroom?: boolean;
    state: string;
    createdAt: number;
    entrants: number;
    round: number;
    nextAt: number;
    paused?: boolean;
    unpaired?: boolean;
    closed?: boolean;
    standings: EventStanding[];
    pairings: Pairing[];
    acts: EventAct[];
    key?: string;
    own?: Pairing;
    may?: string[];
  }
  interface EventAct {
    kind: string;
    at?: number;
    pairing?: number;
    round?: number;
    player?: string;
    ranks?: Record<string, number>;
    deadline?: number;
    name?: string;
  }
  interface EventHead {
    id: string;
    name: string;
    about?: string;
    format: string;
    settings: Settings;
    rounds?: number;
    heatSize?: number;
    breakMs?: number;
    waitMs?: number;
    deadline?: number;
    listed?: boolean;
    classroom?: boolean;
    state: string;
    createdAt: number;
    entrants: number;
    round: number;
    nextAt: number;
    paused?: boolean;
    unpaired?: boolean;
    closed?: boolean;
  }
  interface EventNews {
    head: EventHead;
    fresh?: boolean;
    standings?: EventStanding[];
    pairings?: Pairing[];
    table?: number[][];
    acts?: EventAct[];
    error?: Error;
  }
  interface EventStanding {
    number: number;
    player: string;
    name: string;
    alias?: string;
    status: string;
    rank: number;
    points: number;
    buchholz?: number;
    timeMs?: number;
    marks?: string;
    seed?: number;
    wins?: number;
    team?: number;
  }
  interface EventSummary {
    id: string;
    name: string;
    about?: string;
    format: string;
    settings: Settings;
    rounds?: number;
    heatSize?: number;
    breakMs?: number;
    waitMs?: number;
    deadline?: number;
    listed?: boolean;
    classroom?: boolean;
    state: string;
    createdAt: number;
    entrants: number;
  }
  interface Figures {
    threeBV: number;
    cleared: number;
    clicks: number;
    perSecond: number;
    efficiency: number;
    noFlags: boolean;
  }
  interface Follow {
    event: string;
    round?: number;
    entrant?: string;
    anonymous?: boolean;
    brief?: boolean;
  }
  interface Frame {
    at: number;
    progress: number;
    change: unknown;
    player?: string;
  }
  interface Guest {
    player: string;
    name: string;
    rating?: Rating;
  }
  interface HandOver {
    player: string;
  }
  interface Hello {
    name?: string;
    token?: string;
    bot?: boolean;
    ahead?: boolean;
    language?: string;
  }
  interface Hint {
    kind: string;
    cell?: number;
    because: number[];
    usesTotal?: boolean;
    exhausted?: boolean;
    guess?: EngineGuess;
  }
  interface History {
    results: Summary[];
    next?: string;
  }
  interface Join {
    code: string;
    role?: string;
    password?: string;
  }
  interface Keys {
    password: string;
    screen: string;
  }
  interface Knock {
    player: string;
    name: string;
  }
  interface Leave {
  }
  interface Line {
    player: string;
    name: string;
    seat: number;
    at: number;
    text: string;
    team?: number;
  }
  interface Listing {
    code: string;
    game: string;
    category: string;
    phase: string;
    host: string;
    players: number;
    spectators: number;
    password: boolean;
  }
  interface Loading {
    loading: boolean;
  }
  interface Match {
    title?: string;
    round?: number;
    rated?: boolean;
    guests: Guest[];
    until: number;
    off?: boolean;
    outcome?: DuelOutcome;
  }
  interface MazeChange {
    walked: number[];
    places: Record<number, string>;
    misses?: MazeMiss[];
  }
  interface MazeCountry {
    code: string;
    flag: string;
    unasked?: boolean;
    why?: string;
  }
  interface MazeLesson {
    at: MazeCountry;
    chose: MazeCountry;
    way: MazeCountry;
    neighbours: MazeCountry[];
    looksLike?: MazeCountry;
  }
  interface MazeMiss {
    from: number;
    cell: number;
  }
  interface MazeOptions {
    region?: string;
    size?: number;
    showNames?: boolean;
    showMap?: boolean;
    countries?: string;
    generator?: number;
  }
  interface MazeReview {
    lessons: MazeLesson[];
  }
  interface MazeSolution {
    width: number;
    height: number;
    grid: string[];
    path: number[];
    seed: string;
    challenge: string;
  }
  interface MazeView {
    width: number;
    height: number;
    length: number;
    flags: string[];
    walked: number[];
    places: Record<number, string>;
    misses: MazeMiss[];
    showMap?: boolean;
  }
  interface Member {
    player: string;
    name: string;
    role: string;
    away: boolean;
    ready: boolean;
    seat: number;
    team?: number;
    muted?: boolean;
    bot?: boolean;
    strength?: string;
  }
  type Message =
    | ({ type: "welcome" } & Welcome)
    | ({ type: "ok" } & OK)
    | ({ type: "pong" } & Pong)
    | ({ type: "room" } & Room)
    | ({ type: "roster" } & Roster)
    | ({ type: "started" } & Started)
    | ({ type: "moved" } & Moved)
    | ({ type: "progress" } & Progress)
    | ({ type: "crowd" } & Crowd)
    | ({ type: "said" } & Said)
    | ({ type: "service" } & Service)
    | ({ type: "hint" } & Hint)
    | ({ type: "ended" } & Ended)
    | ({ type: "error" } & Error)
    | ({ type: "pointed" } & Pointed)
    | ({ type: "keys" } & Keys)
    | ({ type: "called" } & Called)
    | ({ type: "site" } & Site)
    | ({ type: "event" } & EventNews)
    | ({ type: "entry" } & Entry);
  interface MinesChange {
    cells: number[];
    faces: string;
    ahead?: MinesChange;
  }
  interface MinesLoss {
    cell: number;
    faces: string;
    verdict: string;
    probability?: number[];
    hint: EngineHint;
    at: number;
    wentOn?: boolean;
    reason: string;
    flag?: number;
    proof: MinesProof;
    pattern?: string;
  }
  interface MinesOptions {
    level?: string;
    width?: number;
    height?: number;
    mines?: number;
    noGuess?: boolean;
    grade?: string;
  }
  interface MinesProof {
    kind: string;
    cell?: number;
    because: number[];
    usesTotal?: boolean;
    exhausted?: boolean;
    guess?: EngineGuess;
    mines: number[];
    minesLeft?: number;
  }
  interface MinesReview {
    threeBV: number;
    cleared: number;
    perSecond: number;
    clicks: number;
    efficiency: number;
    loss?: MinesLoss;
  }
  interface MinesSolution {
    width: number;
    height: number;
    start: number;
    layout: string;
    seed: string;
    challenge: string;
  }
  interface MinesView {
    width: number;
    height: number;
    mines: number;
    faces: string;
    ahead?: MinesChange;
  }
  interface Move {
    round: number;
    n: number;
    action: string;
    cell: number;
    mark?: string;
    seen?: number;
  }
  interface Moved {
    player: string;
    n: number;
    status: string;
    progress: number;
    frozenUntil: number;
    change?: unknown;
    durable?: number;
    startsAt?: number;
    lives?: number;
    seen?: number;
    last?: number[];
  }
  interface Mute {
    player: string;
    muted: boolean;
  }
  interface OK {
  }
  interface Pairing {
    number: number;
    round: number;
    slot: number;
    players: string[];
    room?: string;
    until?: number;
    places?: Place[];
    result?: string;
    corrected?: boolean;
    replayed?: boolean;
    sealed?: boolean;
    may?: string[];
  }
  interface Pause {
    paused: boolean;
  }
  interface Pick {
    game: string;
    puzzle?: unknown;
  }
  interface Ping {
  }
  interface Place {
    player: string;
    rank: number;
    status: string;
    timeMs?: number;
    progress: number;
    through?: boolean;
  }
  interface Point {
    cell: number;
    ping?: boolean;
  }
  interface Pointed {
    pointers: Pointer[];
  }
  interface Pointer {
    player: string;
    cell: number;
    ping?: boolean;
  }
  interface Pong {
    now: number;
  }
  interface Powers {
    host: string[];
    players: string[];
  }
  interface Profile {
    name: string;
    stats: Stats[];
    recent: Summary[];
    ratings?: Rating[];
  }
  interface Progress {
    racers: Racer[];
    startsAt: number;
    endsAt: number;
  }
  interface Quick {
    game: string;
    rated?: boolean;
  }
  interface Racer {
    player: string;
    team?: number;
    name?: string;
    seat?: number;
    status: string;
    progress: number;
    timeMs?: number;
    ghost?: boolean;
    bot?: boolean;
    assisted?: boolean;
    removed?: boolean;
  }
  interface Rating {
    game: string;
    rating: number;
    deviation: number;
    duels: number;
    provisional: boolean;
  }
  interface RatingRow {
    rank: number;
    player: string;
    name: string;
    rating: number;
    duels: number;
  }
  interface Ready {
    ready: boolean;
  }
  interface Remove {
    player: string;
  }
  interface Rename {
    name: string;
  }
  interface RenameMember {
    player: string;
    name: string;
  }
  interface Replay {
    result: Result;
    tracks: Record<string, Track>;
  }
  type Request =
    | ({ type: "hello" } & Hello)
    | ({ type: "create" } & Create)
    | ({ type: "join" } & Join)
    | ({ type: "ready" } & Ready)
    | ({ type: "configure" } & Configure)
    | ({ type: "start" } & Start)
    | ({ type: "move" } & Move)
    | ({ type: "hint" } & AskHint)
    | ({ type: "resign" } & Resign)
    | ({ type: "leave" } & Leave)
    | ({ type: "rename" } & Rename)
    | ({ type: "ping" } & Ping)
    | ({ type: "quick" } & Quick)
    | ({ type: "chat" } & Chat)
    | ({ type: "loading" } & Loading)
    | ({ type: "addBot" } & AddBot)
    | ({ type: "remove" } & Remove)
    | ({ type: "mute" } & Mute)
    | ({ type: "handOver" } & HandOver)
    | ({ type: "access" } & Access)
    | ({ type: "admit" } & Admit)
    | ({ type: "keys" } & AskKeys)
    | ({ type: "endRound" } & EndRound)
    | ({ type: "pause" } & Pause)
    | ({ type: "renameMember" } & RenameMember)
    | ({ type: "assign" } & Assign)
    | ({ type: "shuffle" } & Shuffle)
    | ({ type: "point" } & Point)
    | ({ type: "follow" } & Follow);
  interface Resign {
  }
  interface Result {
    round: number;
    result: string;
    saved: boolean;
    standings: Standing[];
    interrupted?: boolean;
    exposed?: boolean;
    seed?: string;
    challenge?: string;
    solution?: unknown;
    solo: boolean;
    settings: Settings;
    category: string;
    commitment: string;
    startsAt: number;
    endedAt: number;
    challenged: boolean;
    daily?: Daily;
    ghost?: Run;
    start?: EngineMove;
    listed?: boolean;
    readers?: string[];
    seal?: string;
    moves?: Record<string, TimedMove[]>;
  }
  interface Rivalry {
    player: string;
    name: string;
    won: number;
    lost: number;
  }
  interface Room {
    code: string;
    solo: boolean;
    phase: string;
    owner?: string;
    host: string;
    may: Powers;
    settings: Settings;
    challenged?: boolean;
    ghost?: Racer;
    members: Member[];
    spectators: number;
    quick: boolean;
    listed: boolean;
    locked: boolean;
    password: boolean;
    admit?: boolean;
    chatOff?: boolean;
    classroom?: boolean;
    filter?: boolean;
    knocks?: Knock[];
    paused?: boolean;
    scores?: Scores;
    match?: Match;
    event?: string;
    queue?: string;
    next: Pick;
    nextAt: number;
    round: number;
    game: string;
    category: string;
    play?: string;
    daily?: string;
    practice?: boolean;
    commitment: string;
    startsAt: number;
    endsAt: number;
    interrupted?: boolean;
    cutShort?: boolean;
    racers: Racer[];
    boards: Record<string, Board>;
    chat?: Line[];
    ended?: Ended;
  }
  interface Roster {
    owner?: string;
    host: string;
    may: Powers;
    settings: Settings;
    challenged?: boolean;
    ghost?: Racer;
    members: Member[];
    spectators: number;
    quick: boolean;
    listed: boolean;
    locked: boolean;
    password: boolean;
    admit?: boolean;
    chatOff?: boolean;
    classroom?: boolean;
    filter?: boolean;
    knocks?: Knock[];
    paused?: boolean;
    scores?: Scores;
    match?: Match;
    event?: string;
    queue?: string;
    next: Pick;
    nextAt: number;
  }
  interface Row {
    rank?: number;
    player: string;
    name: string;
    status: string;
    timeMs: number;
    progress: number;
    result?: string;
    at: number;
    assisted?: boolean;
    interrupted?: boolean;
    figures?: Figures;
  }
  interface Run {
    result: string;
    player: string;
    recording?: string;
  }
  interface Said {
    lines: Line[];
  }
  interface Score {
    player: string;
    name: string;
    seat: number;
    bot?: boolean;
    team?: number;
    rank: number;
    wins: number;
    points: number;
  }
  interface Scores {
    played: number;
    over: boolean;
    playOff?: boolean;
    series?: Series;
    play?: string;
    table: Score[];
  }
  interface Series {
    wins?: number;
    rounds?: number;
    alternate?: Pick;
    breakMs?: number;
  }
  interface Service {
    available: boolean;
  }
  interface Settings {
    game?: string;
    puzzle?: unknown;
    challenge?: string;
    ghost?: Run;
    daily?: boolean;
    date?: string;
    play?: string;
    teams?: number;
    lives?: number;
    onMine?: string;
    watch?: string;
    delayMs?: number;
    ahead?: boolean;
    hints?: boolean;
    countdownMs?: number;
    series?: Series;
    timeLimitMs?: number;
  }
  interface Shuffle {
  }
  interface Site {
    name?: string;
    notice?: boolean;
    restartAt?: number;
    nameHidden?: boolean;
    erasedAt?: number;
  }
  interface Standing {
    player: string;
    name: string;
    seat: number;
    rank: number;
    status: string;
    timeMs: number;
    progress: number;
    mines: number;
    hints: number;
    ranked: boolean;
    unranked?: string;
    assisted?: boolean;
    ghost?: boolean;
    bot?: boolean;
    erased?: boolean;
    level?: boolean;
    removed?: boolean;
    team?: number;
    share?: number;
  }
  interface Start {
  }
  interface Started {
    round: number;
    game: string;
    category: string;
    play?: string;
    daily?: string;
    practice?: boolean;
    commitment: string;
    startsAt: number;
    endsAt: number;
    interrupted?: boolean;
    cutShort?: boolean;
    racers: Racer[];
    boards: Record<string, Board>;
  }
  interface Stats {
    game: string;
    category: string;
    played: number;
    won: number;
    timed: number;
    bestMs: number;
    meanMs: number;
    totalMs: number;
    streak: number;
    bestStreak: number;
    races: number;
    raceWins: number;
  }
  interface Summary {
    result: string;
    game: string;
    category: string;
    solo: boolean;
    endedAt: number;
    racers: number;
    challenge?: string;
    challenged: boolean;
    cutOff?: boolean;
    exposed?: boolean;
    interrupted?: boolean;
    daily?: Daily;
    standing: Standing;
    private?: boolean;
    figures?: Figures;
  }
  interface Table {
    rows: Row[];
    next?: string;
    own?: Row;
    tried?: boolean;
    held?: boolean;
  }
  interface TimedMove {
    at: number;
    action: string;
    cell: number;
    mark?: string;
    frozen?: boolean;
    crossed?: boolean;
  }
  interface Track {
    view: unknown;
    progress: number;
    frames: Frame[];
    moves?: TimedMove[];
  }
  interface Welcome {
    player: string;
    token: string;
    name: string;
    now: number;
    erasedAt?: number;
    lan?: string;
    page?: string;
  }
}
