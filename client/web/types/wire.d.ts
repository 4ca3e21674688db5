// Code generated from the Go source by "make generate". DO NOT EDIT.

declare namespace wire {
  type Request =
    | ({ type: "access" } & Access)
    | ({ type: "addBot" } & AddBot)
    | ({ type: "admit" } & Admit)
    | ({ type: "assign" } & Assign)
    | ({ type: "chat" } & Chat)
    | ({ type: "cheer" } & Cheer)
    | ({ type: "configure" } & Configure)
    | ({ type: "create" } & Create)
    | ({ type: "endRound" } & EndRound)
    | ({ type: "follow" } & Follow)
    | ({ type: "handOver" } & HandOver)
    | ({ type: "hello" } & Hello)
    | ({ type: "hint" } & AskHint)
    | ({ type: "join" } & Join)
    | ({ type: "keys" } & AskKeys)
    | ({ type: "leave" } & Leave)
    | ({ type: "loading" } & Loading)
    | ({ type: "move" } & Move)
    | ({ type: "mute" } & Mute)
    | ({ type: "pause" } & Pause)
    | ({ type: "ping" } & Ping)
    | ({ type: "point" } & Point)
    | ({ type: "quick" } & Quick)
    | ({ type: "ready" } & Ready)
    | ({ type: "remove" } & Remove)
    | ({ type: "rename" } & Rename)
    | ({ type: "renameMember" } & RenameMember)
    | ({ type: "resign" } & Resign)
    | ({ type: "shuffle" } & Shuffle)
    | ({ type: "start" } & Start);
  type Message =
    | ({ type: "beckoned" } & Beckoned)
    | ({ type: "called" } & Called)
    | ({ type: "cheered" } & Cheered)
    | ({ type: "crowd" } & Crowd)
    | ({ type: "ended" } & Ended)
    | ({ type: "entry" } & Entry)
    | ({ type: "error" } & Error)
    | ({ type: "event" } & EventNews)
    | ({ type: "hint" } & Hint)
    | ({ type: "keys" } & Keys)
    | ({ type: "moved" } & Moved)
    | ({ type: "ok" } & OK)
    | ({ type: "pointed" } & Pointed)
    | ({ type: "pong" } & Pong)
    | ({ type: "progress" } & Progress)
    | ({ type: "room" } & Room)
    | ({ type: "roster" } & Roster)
    | ({ type: "said" } & Said)
    | ({ type: "service" } & Service)
    | ({ type: "site" } & Site)
    | ({ type: "started" } & Started)
    | ({ type: "welcome" } & Welcome);
  interface Access {
    listed?: boolean;
    locked?: boolean;
    password?: string;
    audience?: string;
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
  interface BackupState {
    everyMs: number;
    at: number;
    bytes: number;
    kept: number;
    dir: string;
    failure?: string;
  }
  interface Beckoned {
    group: string;
    player: string;
    name: string;
    from: string;
    room: string;
    duel?: boolean;
    declined?: boolean;
    until: number;
  }
  interface Beckoning {
    player?: string;
    decline?: boolean;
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
  interface Champions {
    month: string;
    lines: GroupLine[];
  }
  interface Chat {
    text: string;
    team?: boolean;
  }
  interface Cheer {
    reaction: string;
  }
  interface Cheered {
    cheers: Record<string, number>;
  }
  interface Claim {
    key: string;
  }
  interface ClassReport {
    assignments: EventSummary[];
    pupils: PupilReport[];
  }
  interface Complaint {
    kind: string;
    player?: string;
    room?: string;
    at?: number;
    event?: string;
    group?: string;
    result?: string;
  }
  interface Configure {
    settings: Settings;
  }
  interface Correction {
    name: string;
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
  interface Days {
    today: Record<string, Row>;
    streak: number;
  }
  interface DeviceCode {
    code: string;
    until?: number;
  }
  interface DeviceOffer {
    name?: string;
    passkey?: unknown;
  }
  interface DevicesPass {
    player: string;
    token: string;
    name?: string;
    pupil?: string;
    erasedAt?: number;
  }
  interface Duel {
    at: number;
    rival?: string;
    won: boolean;
    change: number;
    rating: number;
    results: string[];
  }
  interface DuelLeaving {
    times: number;
    at: number;
    duel: string;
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
  interface Entrant {
    name?: string;
    language?: string;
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
    tries?: number;
    startsAt?: number;
    group?: string;
    weekly?: boolean;
    zone?: string;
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
    tries?: number;
    startsAt?: number;
    group?: string;
    weekly?: boolean;
    zone?: string;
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
  interface EventPlan {
    name: string;
    about?: string;
    format: string;
    settings: Settings;
    rounds?: number;
    heatSize?: number;
    breakMs?: number;
    waitMs?: number;
    deadline?: number;
    tries?: number;
    startsAt?: number;
    group?: string;
    weekly?: boolean;
    zone?: string;
    listed?: boolean;
    classroom?: boolean;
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
    moreTime?: boolean;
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
    tries?: number;
    startsAt?: number;
    group?: string;
    weekly?: boolean;
    zone?: string;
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
    mine?: boolean;
    player?: string;
  }
  interface GameEntry {
    name: string;
    daily: unknown;
    quick: unknown;
    options: unknown;
    categories: Record<string, unknown>;
  }
  interface Group {
    id: string;
    name: string;
    room: string;
    here: number;
    class?: boolean;
    invite?: string;
    zone: string;
    game: string;
    members: GroupMember[];
    month: string;
    table: GroupLine[];
    today?: GroupDay;
    yesterday?: GroupDay;
  }
  interface GroupChange {
    name?: string;
    zone?: string;
    game?: string;
    renewInvite?: boolean;
    newSeason?: boolean;
  }
  interface GroupDay {
    date: string;
    endsAt: number;
    tries: Row[];
  }
  interface GroupExport {
    id: string;
    name: string;
    member: GroupMember;
    former?: string[];
    allTime: GroupLine[];
  }
  interface GroupLine {
    player: string;
    name: string;
    rank: number;
    races: number;
    wins: number;
    points: number;
  }
  interface GroupMember {
    player: string;
    name: string;
    owner?: boolean;
    here?: boolean;
    pupil?: boolean;
    card?: string;
    moreTime?: boolean;
  }
  interface GroupRoster {
    names: string[];
    skipped: string[];
  }
  interface GroupSummary {
    id: string;
    name: string;
    room: string;
    here: number;
    class?: boolean;
  }
  interface GroupTables {
    allTime: GroupLine[];
    champions: Champions[];
  }
  interface Guest {
    player: string;
    name: string;
    rating?: Rating;
  }
  interface HandOver {
    player: string;
  }
  interface HeldReplay {
    replay: Replay;
    review: unknown;
  }
  interface Hello {
    name?: string;
    token?: string;
    bot?: boolean;
    ahead?: boolean;
    language?: string;
  }
  interface Highlights {
    closest: string[];
    best: string[];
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
  interface Imported {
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
    run?: ImportedRun;
  }
  interface ImportedRun {
    won: boolean;
    timeMs: number;
    threeBV: number;
    name: string;
    recording?: string;
    replay: Replay;
    review: unknown;
  }
  interface Invitation {
    id: string;
    name: string;
    members: number;
    joined: boolean;
  }
  interface Join {
    code: string;
    role?: string;
    anonymous?: boolean;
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
  interface Live {
    playing: number;
    games: LiveGame[];
  }
  interface LiveGame {
    watch: string;
    kind: string;
    game: string;
    category: string;
    phase: string;
    racers: LiveRacer[];
    count: number;
    spectators: number;
    event?: string;
    title?: string;
    private?: boolean;
    interest: number;
  }
  interface LiveRacer {
    player: string;
    name: string;
    bot?: boolean;
  }
  interface Loading {
    loading: boolean;
  }
  interface Match {
    title?: string;
    round?: number;
    through?: number;
    final?: boolean;
    rated?: boolean;
    day?: string;
    ghosts?: Pace[];
    guests: Guest[];
    until: number;
    off?: boolean;
    outcome?: DuelOutcome;
  }
  interface MazeAtlasEntry {
    code: string;
    flag: string;
    unasked?: boolean;
    why?: string;
    regions: string[];
    neighbours: MazeCountry[];
  }
  interface MazeBorderRecord {
    from: string;
    to: string;
    crossed: number;
    missed: number;
    level: number;
    dueAt: number;
  }
  interface MazeChange {
    walked: number[];
    places: Record<string, string>;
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
    places: Record<string, string>;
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
  interface MemberChange {
    name?: string;
    owner?: boolean;
    moreTime?: boolean;
    renewCard?: boolean;
    sameAs?: string;
  }
  interface MinesChange {
    cells: number[];
    faces: string;
    ahead?: MinesChange;
  }
  interface MinesExercise {
    view: MinesView;
    proof: EngineHint;
    answers: number[];
    faces: string;
    because: number[][];
    probability: number[];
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
  interface MinesMoment {
    at: number;
    ms: number;
    cell: number;
    chance?: number;
    faces: string;
    move: EngineMove;
    pattern: string;
    proof: MinesProof;
    hint: EngineHint;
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
    openings: number;
    islands: number;
    zini: number;
    opens: number;
    marks: number;
    chords: number;
    wasted: number;
    noFlags: boolean;
    guesses: MinesMoment[];
    guessCount: number;
    pauses: MinesMoment[];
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
  interface ModerationAct {
    kind: string;
    target?: string;
    report?: string;
    hours?: number;
    minutes?: number;
    site?: ModerationSite;
    was?: ModerationSite;
  }
  interface ModerationEntry {
    at: number;
    by: string;
    kind: string;
    target?: string;
  }
  interface ModerationHeldRun {
    result: string;
    player: string;
    name: string;
    game: string;
    category: string;
    timeMs: number;
    at: number;
    doubts: string[];
  }
  interface ModerationReport {
    id: string;
    kind: string;
    player?: string;
    name?: string;
    text?: string;
    room?: string;
    event?: string;
    group?: string;
    result?: string;
    at: number;
    count: number;
    done?: string[];
  }
  interface ModerationSettings {
    name: string;
    notice: string;
    words: string[];
    allowed: string[];
    restartAt?: number;
    version?: number;
  }
  interface ModerationSignIn {
    id: string;
    until: number;
  }
  interface ModerationSite {
    name: string;
    notice: string;
    words: string[];
    allowed: string[];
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
    at?: number;
  }
  interface Mute {
    player: string;
    muted: boolean;
  }
  interface NewGroup {
    name: string;
    zone?: string;
    game?: string;
    class?: boolean;
    owner?: string;
    room?: string;
  }
  interface NewMember {
    invite?: string;
    room?: string;
    name?: string;
  }
  interface NewPupils {
    names: string[];
  }
  interface NodesHealth {
    status: string;
    rooms: number;
    connections: number;
    setAside: number;
  }
  interface NodesState {
    name: string;
    status: string;
    rooms: number;
    connections: number;
    bots: number;
    saved: number;
    unsaved: number;
    fileBytes: number;
    freeBytes: number;
    backups: BackupState;
    untrustedProxy?: string;
    awaitsRestart: boolean;
    refusals: Record<string, number>;
    fullest: Listing[];
    faults: SuperviseFault[];
  }
  interface OK {
  }
  interface Overview {
    reports: ModerationReport[];
    held: ModerationHeldRun[];
    bans: StorageBan[];
    signIn: ModerationSignIn;
    nodes: NodesState[];
    settings: ModerationSettings;
    log: ModerationEntry[];
    names: Record<string, string>;
    racers: Record<string, number>;
    invitation?: string;
  }
  interface OwnDevices {
    passkeys: number;
    pupil?: boolean;
  }
  interface Pace {
    name: string;
    status: string;
    timeMs: number;
    progress: number;
    steps: number[];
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
  interface Pasted {
    text: string;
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
  interface PupilReport {
    player: string;
    name: string;
    marks: string[];
    solved: number;
  }
  interface Quick {
    game: string;
    puzzle?: unknown;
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
    group?: string;
    period?: string;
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
    public?: boolean;
    audience?: string;
    password: boolean;
    admit?: boolean;
    chatOff?: boolean;
    classroom?: boolean;
    filter?: boolean;
    knocks?: Knock[];
    paused?: boolean;
    scores?: Scores;
    tally?: Score[];
    match?: Match;
    event?: string;
    group?: string;
    kept?: string;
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
    cheers?: Record<string, number>;
    ended?: Ended;
  }
  interface RoomCode {
    room: string;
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
    public?: boolean;
    audience?: string;
    password: boolean;
    admit?: boolean;
    chatOff?: boolean;
    classroom?: boolean;
    filter?: boolean;
    knocks?: Knock[];
    paused?: boolean;
    scores?: Scores;
    tally?: Score[];
    match?: Match;
    event?: string;
    group?: string;
    kept?: string;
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
    races?: number;
  }
  interface Scores {
    played: number;
    over: boolean;
    playOff?: boolean;
    series?: Series;
    play?: string;
    table: Score[];
  }
  interface Season {
    events: EventSummary[];
    since: number;
    table: GroupLine[];
  }
  interface Seat {
    waits: boolean;
    solo: boolean;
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
    restarts: number;
    timed: number;
    bestMs: number;
    meanMs: number;
    totalMs: number;
    streak: number;
    bestStreak: number;
    races: number;
    raceWins: number;
  }
  interface StorageBan {
    player: string;
    at: number;
    barUntil?: number;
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
  interface SuperviseFault {
    kind: string;
    id?: string;
    cause: string;
    at: number;
    count: number;
    setAside: boolean;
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
  interface Trend {
    wins: number;
    points: TrendPoint[];
    spreads: Record<string, number[]>;
  }
  interface TrendPoint {
    at: number;
    values: Record<string, number>;
  }
  interface Versus {
    wins: number;
    losses: number;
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
