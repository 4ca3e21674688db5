// What the screens of events ask of a format. assets/screens/events/formats/ has one module for each.
declare namespace events {
  type Live = ReturnType<typeof import("../assets/screens/events/follow.js").followEvent>;
  type Column = [head: string, cell: (line: wire.EventStanding) => string];

  /** The numbers in the form that makes an event, of all formats together. */
  type Draft = Record<
    "rounds" | "heatSize" | "puzzles" | "tries" | "deadline" | "timeLimitMs" | "breakMs" | "waitMs",
    number
  >;

  interface Format {
    roundName(event: wire.Event, round: number): string;
    /** Where an event that is running stands. */
    stateText(event: wire.Event): string;
    columns(event: wire.Event): Column[];
    standingsNote?(): string;
    /** The standings mean little until the end, so meanwhile they have no ranks and come after the races. */
    rankedOnlyAtTheEnd?: boolean;
    /** It was played in a room. Nobody enters it, and its lines may be teams or bots. */
    kept?: boolean;
    /** The card of its races, once it has begun. */
    races(event: wire.Event, live: Live, large: boolean): VNode | undefined;
    /** What an entrant has ahead of them. */
    outlook(event: wire.Event): string;
    /** Whether the viewer, who has entered, will race no more. */
    isOut?(event: wire.Event): boolean;
    playLabel?(event: wire.Event, own: wire.Pairing): string;
    /** Only a format that has this can be made. */
    form?: {
      fields(draft: Draft): Child;
      moreFields?(draft: Draft): Child;
      plan(draft: Draft): object;
      /** Nobody need be waited for. */
      startsAtOnce?: boolean;
    };
  }

  /** How a format's pairings are drawn. */
  interface HeatStyle {
    roundName(round: number): string;
    placing(place: wire.Place): string;
    /** The ranks that an organiser can give in a pairing of so many, with their labels. */
    ranks(count: number): [number, string][];
    /** Without it, whoever came first is marked. */
    isAhead?(place: wire.Place, pairing: wire.Pairing): boolean;
    /** Each pairing names its round. */
    titled?: boolean;
    /** A pairing that is not over can be watched. */
    live?: boolean;
    winnerOnly?: boolean;
  }
}
