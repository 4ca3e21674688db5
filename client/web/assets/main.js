// Starts the page, and picks the screen for its address.

import { route } from "./address.js";
import { changed, onChange } from "./changes.js";
import { h, slot } from "./dom.js";
import { challengeScreen } from "./screens/challenge.js";
import { homeScreen } from "./screens/home.js";
import { invitationScreen } from "./screens/invitation.js";
import { roomScreen } from "./screens/room.js";
import { connect, savedName } from "./socket.js";
import { receive, resume, state } from "./state.js";
import { language, t, useLanguage } from "./text.js";
import { theme } from "./theme.js";
import { header } from "./ui/header.js";
import { toasts } from "./ui/toast.js";

const top = slot(h("header"));
const screen = slot(h("main"));

function draw() {
  const look = `${language} ${theme}`;
  const { page, id } = route();
  top.show(look, header);
  if (page === "r" && state.room?.code === id) screen.show(`${look} room ${id}`, roomScreen);
  else if (page === "r") screen.show(`${look} invitation ${id}`, () => invitationScreen(id));
  else if (page === "c") screen.show(`${look} challenge ${id}`, () => challengeScreen(id));
  else screen.show(`${look} home`, homeScreen);
}

await useLanguage().catch(() => {}); // English is already here
if (!savedName.get()) {
  const names = t("name.suggestions").split(",");
  savedName.set(`${names[Math.floor(Math.random() * names.length)]} ${10 + Math.floor(Math.random() * 90)}`);
}
document.body.append(top.el, screen.el, toasts);
onChange(draw);
connect({ greeted: resume, message: receive });
setInterval(screen.tick, 100);
changed();
