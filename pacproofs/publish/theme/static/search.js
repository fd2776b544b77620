// Finds results by name, place, id or figure, and lists their cards above the pages that Sphinx finds.
(() => {
  const MOST = 8;
  const query = new URLSearchParams(location.search).get("q") ?? "";

  /** 34 816 and 34,816 are one number, and m_min is two words. */
  function words(text) {
    const plain = text.toLowerCase().replace(/^\s*\((\d+)\)\s*$/, "equation $1").replace(/(?<=\d)[\s,](?=\d{3}\b)/g, "");
    const found = plain.normalize("NFKD").match(/\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
    return found.map((word) => (Object.hasOwn(claimIndex.short, word) ? claimIndex.short[word] : word)).filter(Boolean);
  }

  const phrase = (text) => ` ${words(text).join(" ")} `;
  const [wanted, asked] = [words(query), phrase(query)];

  function score(claim) {
    const [id, title] = [phrase(claim.id), words(claim.title)];
    const isNumber = wanted.length === 1 && /\d{3}/.test(wanted[0]);
    const named = wanted.filter((word) => !["lemma", "theorem", "inequality"].includes(word));
    const ranks = [
      claim.id === query.trim(),
      claim.places.some((place) => phrase(place) === asked),
      id === asked || phrase(claim.id.replace(/^\w+\./, "")) === asked,
      phrase(claim.title) === asked,
      named.length && named.every((word) => /\D/.test(word) && title.includes(word)) && claim.name !== claim.title,
      isNumber && phrase(claim.figures).includes(asked),
      wanted.every((word) => title.includes(word)),
      id.includes(asked) && !/^ \d+ $/.test(asked),
      phrase(claim.source).includes(asked) && wanted.length > 1,
      phrase(claim.words).includes(asked) && (isNumber || wanted.length > 1),
    ];
    return ranks.findIndex(Boolean);
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function card(claim) {
    const name = claim.name === claim.title ? claim.title : `${claim.name}: ${claim.title}`;
    const badge = element("span", { className: `badge ${claim.colour}` }, claim.verdict);
    return element("li", {}, element("a", { href: claim.address }, name), " ", badge, element("p", {}, `${claim.id} · ${claim.source}`));
  }

  function line({ place, id, address }) {
    return element("li", {}, element("a", { href: address }, `${place}, among the paper's lines`), element("p", {}, id));
  }

  if (!wanted.length) return;
  const ranked = claimIndex.claims.map((claim) => [score(claim), claim]).filter(([rank]) => rank >= 0).sort(([a], [b]) => a - b);
  const cards = ranked.slice(0, MOST).map(([, claim]) => card(claim));
  const lines = claimIndex.lines.filter(({ place }) => phrase(place) === asked).map(line);
  cards.splice(ranked.filter(([rank]) => rank <= 1).length, 0, ...lines);
  if (cards.length) document.getElementById("claim-results").append(element("h2", {}, "Results"), element("ul", { className: "search" }, ...cards));
})();
