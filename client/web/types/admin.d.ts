// What the admin routes take and give. docs/openapi.yaml describes them.
declare namespace admin {
  type Site = { name: string; notice: string; words: string[]; allowed: string[] };
  type Settings = Site & { restartAt?: number };
  type Act = {
    kind: string;
    target?: string;
    report?: string;
    hours?: number;
    minutes?: number;
    site?: Site;
    was?: Site;
  };
  type Entry = { at: number; by: string; kind: string; target?: string };
  type Ban = { player: string; at: number };
  type Report = { id: string; kind: string; at: number; count: number; done?: string[] } & Partial<
    Record<"player" | "name" | "text" | "room" | "event" | "result", string>
  >;
  type HeldRun = Record<"result" | "player" | "name" | "game" | "category", string> & {
    timeMs: number;
    doubts: string[];
  };
  type Fault = { kind: string; id?: string; cause: string; at: number; count: number; setAside: boolean };
  type Node = Record<"rooms" | "connections" | "bots" | "saved" | "unsaved" | "fileBytes" | "freeBytes", number> & {
    name: string;
    status: string;
    refusals: Record<string, number> | null;
    fullest: wire.Listing[] | null;
    faults: Fault[] | null;
  };
  type Overview = {
    reports: Report[];
    held: HeldRun[];
    bans: Ban[];
    signIn: { id: string; until: number };
    nodes: Node[];
    settings: Settings;
    log: Entry[];
    names: Record<string, string>;
    racers: Record<string, number>;
  };
  type Session = {
    now: { all?: Overview; error?: wire.Error; signedOut: boolean; linkSpent: boolean };
    refresh(): Promise<void>;
    act(act: Act): Promise<void>;
  };
}
