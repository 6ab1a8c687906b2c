// All that the page says, in French.

/** @type {(count: number, phrase: string) => string} Every word of the phrase takes an s. */
const some = (count, phrase) => `${count} ${count < 2 ? phrase : phrase.replace(/\S+/g, "$&s")}`;

/** @type {typeof import("./english.js").english} */
export const french = {
  code: "fr",
  name: "Français",
  fixed: {
    tagline: "Le jeu hawaïen des pierres qui sautent",
    games: "Parties",
    easy: "Facile",
    medium: "Moyen",
    hard: "Difficile",
    daily: "Du jour",
    board: "Plateau",
    captured: "Pierres prises",
    hint: "Indice",
    undo: "Annuler",
    restart: "Nouvelle partie",
    ply: "Coup",
    watch: "Revoir",
    challenge: "Jouer cette partie",
    checked: "✓ Score vérifié en rejouant chaque coup",
    yourName: "Votre nom, si vous voulez",
    link: "Lien vers cette partie",
    copy: "Copier",
    rules: "Comment jouer",
    rule1:
      "Vous avez les pierres noires. Retirez-en une au centre ou dans un coin\u00a0; Blanc en retire une juste à côté.",
    rule2:
      "Puis, à tour de rôle, sautez en ligne ou en colonne par-dessus une pierre adverse, vers un creux vide. Elle est prise.",
    rule3: "Votre pierre peut sauter encore, tout droit, ou s’arrêter. Elle ne tourne jamais.",
    rule4: "Le premier qui ne peut plus sauter a perdu.",
    scoring:
      "Une victoire vaut 100, plus 5 par coup qui vous reste, jusqu’à 150. Une défaite vaut 2 par pierre que vous avez prise.",
    aboutDaily: "La partie du jour répond de même à tout le monde, et change à minuit UTC.",
    keyboard: "Clavier",
    keys: "Les flèches parcourent le plateau. Page suivante et Page précédente mènent à la prochaine case allumée. Entrée ou Espace choisit, Échap relâche.",
    moves: "Coups",
    abandon: "Abandonner cette partie et en commencer une autre\u00a0?",
    stay: "La garder",
  },
  day: (date) =>
    date.toLocaleDateString("fr", { dateStyle: "long", timeZone: "UTC" }).replace(/^1 /, "1er "),
  players: { you: "Vous", computer: "Ordinateur", black: "Noir" },
  content: { black: "pierre noire", white: "pierre blanche", empty: "vide" },
  removable: "peut être retirée",
  movable: "peut sauter",
  chosen: "choisie",
  hinted: "indice",
  landing: (jumps) => `arrivez ici pour prendre ${some(jumps, "pierre")}`,
  status: {
    remove: "Retirez une pierre cerclée d’or.",
    choose: "À vous. Choisissez une pierre cerclée d’or.",
    land: "Choisissez sa case d’arrivée.",
    wait: "Blanc joue…",
    won: "Blanc ne peut plus sauter.",
    lost: "Noir ne peut plus sauter.",
    replay: "Une partie du jour, rejouée.",
  },
  hint: (move) => `Indice\u00a0: ${move}.`,
  played: (player, path) => {
    const who = player === "black" ? "Noir" : "Blanc";
    if (path.length === 1) return `${who} a retiré ${path[0]}.`;
    return `${who} a sauté de ${path[0]} en ${path.at(-1)} et a pris ${some(path.length - 1, "pierre")}.`;
  },
  undone: "Votre coup est annulé.",
  copied: "Le lien est copié.",
  notCopied: "Le lien est sélectionné\u00a0: copiez-le.",
  verdict: {
    won: "Vous gagnez\u00a0!",
    lost: "Vous perdez",
    sharedWon: "Noir gagne",
    sharedLost: "Noir perd",
  },
  points: (score) => some(score, "point"),
  win: (movesLeft) =>
    `100 pour la victoire, et 5 par coup restant, dix au plus. Il en restait ${movesLeft}.`,
  loss: (captures) => `${some(captures, "pierre prise")}, à 2 points la pierre.`,
  notices: {
    damaged: "La partie enregistrée est illisible\u00a0: en voici une nouvelle.",
    unsaved:
      "Ce navigateur n’enregistre pas la partie\u00a0: elle sera perdue si vous rechargez la page.",
    broken: "Le jeu n’a pas pu être chargé. Veuillez recharger la page.",
    unreadable: "Ce lien est abîmé\u00a0: sa partie est illisible.",
    illegal: "Ce lien n’est pas une vraie partie\u00a0: un de ses coups est impossible.",
    unfinished: "Ce lien s’arrête avant la fin de sa partie. Il a peut-être été tronqué.",
    version: "Ce lien vient d’une version plus récente de cette page.",
  },
  atMove: (move) => `(Coup ${move}.)`,
};
