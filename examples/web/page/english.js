// All that the page says, in English.

/** @type {(count: number, noun: string) => string} */
const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const english = {
  code: "en",
  name: "English",
  /** The text of each element with that `data-text`, or the label of one with that `data-label`. */
  fixed: {
    tagline: "The Hawaiian game of jumping stones",
    games: "Games",
    easy: "Easy",
    medium: "Medium",
    hard: "Hard",
    daily: "Daily",
    board: "Board",
    captured: "Stones captured",
    hint: "Hint",
    undo: "Undo",
    restart: "New game",
    ply: "Move",
    watch: "Watch again",
    challenge: "Play this day",
    checked: "✓ Score checked by replaying every move",
    yourName: "Your name, if you like",
    link: "Link to this game",
    copy: "Copy",
    rules: "How to play",
    rule1:
      "You play the black stones. Take one from the middle or a corner; White takes one beside it.",
    rule2:
      "Then take turns to jump, along a row or a column, over an enemy stone into an empty hollow. That captures it.",
    rule3: "Your stone may jump on in a straight line, or stop. It never turns.",
    rule4: "The first player with no jump loses.",
    scoring:
      "A win scores 100, and 5 for each move that you have left, up to 150. A loss scores 2 for each stone that you captured.",
    aboutDaily: "The daily game answers everyone alike, and changes at midnight UTC.",
    keyboard: "Keyboard",
    keys: "Arrows move over the board. Page Down and Page Up go to the next lit cell. Enter or Space chooses, and Escape lets go.",
    moves: "Moves",
    abandon: "Give up this game and start a new one?",
    stay: "Keep it",
  },
  /** @param {Date} date */
  day: (date) => date.toLocaleDateString("en", { dateStyle: "long", timeZone: "UTC" }),
  players: { you: "You", computer: "Computer", black: "Black" },
  content: { black: "black stone", white: "white stone", empty: "empty" },
  removable: "can be removed",
  movable: "can jump",
  chosen: "chosen",
  hinted: "hint",
  /** @param {number} jumps */
  landing: (jumps) => `land here to capture ${some(jumps, "stone")}`,
  status: {
    remove: "Remove a stone with a gold ring.",
    choose: "Your turn. Choose a stone with a gold ring.",
    land: "Choose where it lands.",
    wait: "White is playing…",
    won: "White has no jump left.",
    lost: "Black has no jump left.",
    replay: "A replay of the daily game.",
  },
  /** @type {(move: string) => string} */
  hint: (move) => `Hint: ${move}.`,
  /** @type {(player: "black" | "white", path: string[]) => string} */
  played: (player, path) => {
    const who = player === "black" ? "Black" : "White";
    if (path.length === 1) return `${who} removed ${path[0]}.`;
    return `${who} jumped from ${path[0]} to ${path.at(-1)} and captured ${some(path.length - 1, "stone")}.`;
  },
  undone: "Your move is taken back.",
  copied: "The link is copied.",
  notCopied: "The link is selected: copy it from there.",
  verdict: {
    won: "You win!",
    lost: "You lose",
    sharedWon: "Black wins",
    sharedLost: "Black loses",
  },
  /** @param {number} score */
  points: (score) => some(score, "point"),
  /** @type {(movesLeft: number) => string} */
  win: (movesLeft) =>
    `100 for the win, and 5 for each move left, counting at most ten. There ${movesLeft === 1 ? "was" : "were"} ${movesLeft}.`,
  /** @type {(captures: number) => string} */
  loss: (captures) => `${some(captures, "stone")} captured, at 2 points each.`,
  notices: {
    damaged: "The saved game could not be read, so this is a new one.",
    unsaved: "This browser is not saving the game, so a reload will lose it.",
    broken: "The game could not be loaded. Please reload the page.",
    unreadable: "That link is damaged: its game cannot be read.",
    illegal: "That link is not a real game: one of its moves is impossible.",
    unfinished: "That link stops before its game ends. It may have been cut short.",
    version: "That link was made by a newer version of this page.",
  },
  /** @param {number} move */
  atMove: (move) => `(Move ${move}.)`,
};
