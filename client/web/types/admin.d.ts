// The admin page's own state. What its routes take and give is in wire.d.ts.
declare namespace admin {
  type Session = ReturnType<typeof import("../assets/screens/admin/session.js").openSession>;
}
