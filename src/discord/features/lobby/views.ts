import { formatClock, SPEED_NAMES, SPEEDS } from "../../../club/games/clock.js";
import type { Listing } from "../../../club/lobby/listing.js";
import type { Lobby } from "../../../club/lobby/lobbies.js";
import { allowsGames, type ServerSettings } from "../../../club/servers/servers.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Block, button, type Message, type Row } from "../../ui/message.js";
import { channelList } from "../../ui/refusal.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, linkTo, small } from "../../ui/text.js";
import { AVALANCHE_PAGE } from "../learning/views.js";
import { gameList, tournamentList, waitingList } from "./lists.js";

const CHANNELS_NAMED = 3;

interface Panel {
  readonly site: { readonly channelId: string; readonly parentId: string | null };
  readonly settings: ServerSettings;
  /** Null outside a server. */
  readonly listing: Listing | null;
}

function speedButtons({ t }: RenderOptions, action: "seek" | "avalanche-seek"): Row {
  return SPEED_NAMES.map((speed) =>
    button(formatId(action, speed), t(`button.lobby-${speed}`, { clock: formatClock(SPEEDS[speed]) }), {
      style: "main",
    }),
  );
}

export function programmeButton({ t }: RenderOptions): Row[number] {
  return button(formatId("programme"), t("button.programme"), { style: "good" });
}

/** The buttons that are always there stand above the lists, which change in length. */
function blocksOf(
  render: RenderOptions,
  { site, settings, listing }: Panel,
  { viewerId, welcome }: { viewerId: string | null; welcome: boolean },
): Block[] {
  const { t } = render;
  const { channelIds, seekRoleId } = settings;
  const channels = channelList(channelIds.slice(0, CHANNELS_NAMED));
  const invitation = allowsGames(settings, site)
    ? t("lobby.invitation")
    : t("refusal.channel-not-allowed", {
        channels: channelIds.length > CHANNELS_NAMED ? t("lobby.and-others", { channels }) : channels,
      });
  // Computer, Puzzle and Learn would not fit one row of a phone in every language.
  const pastimes = [
    button(formatId("practice"), t("button.lobby-computer")),
    button(formatId("puzzle-aside"), t("button.lobby-puzzle")),
  ];
  const others = [
    button(formatId("learn"), t("button.lobby-learn")),
    button(formatId("avalanche"), t("button.lobby-avalanche")),
    seekRoleId !== null && button(formatId("seek-role"), t("button.lobby-pings")),
  ];
  return [
    lines(`### ${t("lobby.title")}`, welcome && t("lobby.welcome"), invitation),
    { row: speedButtons(render, "seek") },
    { row: pastimes },
    { row: others },
    ...(welcome ? [{ row: [programmeButton(render)] }] : []),
    ...(listing
      ? [
          ...waitingList(render, listing.waiting, viewerId),
          ...gameList(render, listing.games),
          ...tournamentList(render, listing.tournaments),
        ]
      : []),
  ];
}

/** The lobby that stays in a channel. Its buttons all answer in new messages, so that no click changes it. */
export function postedLobbyView(render: RenderOptions, panel: Panel, welcome: boolean): Message {
  return {
    lead: blocksOf(render, panel, { viewerId: null, welcome }),
    content: small(render.t(welcome ? "lobby.welcome-help" : "lobby.posted-help")),
    silent: true,
  };
}

/** `managed` is given for a manager, with the server's posted lobby if it has one. */
export function lobbyView(
  render: RenderOptions,
  panel: Panel,
  viewerId: string,
  managed: { readonly lobby: Lobby | null } | null,
): Message {
  const { t } = render;
  const lobby = managed?.lobby;
  return {
    lead: blocksOf(render, panel, { viewerId, welcome: false }),
    content: lines(
      lobby?.refusedIn && `⚠️ ${t("lobby.refused", { channel: channelList([lobby.refusedIn]) })}`,
      lobby?.posted && small(t("lobby.last-posted", { link: linkTo(lobby.posted) })),
      small(t("lobby.help")),
    ),
    rows: [
      [managed && programmeButton(render)],
      [
        panel.listing && button(formatId("lobby"), t("button.refresh")),
        managed && button(formatId("lobby-post"), t("button.lobby-post")),
      ],
    ],
  };
}

/** The lobby's ways to play, for avalanche. Somebody who is `alone` has no person to play. */
export function avalancheLobbyView(render: RenderOptions, { alone }: { alone: boolean }): Message {
  const { t } = render;
  return {
    content: lines(
      `### ${t("lobby.avalanche-title")}`,
      t("lobby.avalanche"),
      !alone && t("lobby.invitation"),
    ),
    rows: [
      alone ? [] : speedButtons(render, "avalanche-seek"),
      [
        button(formatId("avalanche-practice"), t("button.lobby-computer")),
        button(formatId("lesson", AVALANCHE_PAGE), t("button.lobby-learn")),
      ],
    ],
  };
}

/** It has no button, because a private reply to a message this far up may not be seen. */
export function formerLobbyView({ t }: RenderOptions, newer: Lobby["posted"]): Message {
  return {
    lead: [],
    content: lines(
      t("lobby.former"),
      newer ? t("lobby.moved", { link: linkTo(newer) }) : t("lobby.by-command"),
    ),
  };
}
