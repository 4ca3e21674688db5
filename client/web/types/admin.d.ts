// The admin page's own state. What its routes take and give is in wire.d.ts.
declare namespace admin {
  type Session = {
    now: { all?: wire.Overview; error?: wire.Error; signedOut: boolean; linkSpent: boolean };
    refresh(): Promise<void>;
    act(act: wire.ModerationAct): Promise<void>;
  };
}
