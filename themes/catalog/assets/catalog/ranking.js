// The query side of catalog/search/, step for step. A browser test holds the two to one order.
(() => {
  "use strict";
  if (window.catalogRanking) return;
  const PREFIX_WEIGHT = 0.7;
  const TYPO_WEIGHT = 0.6;
  const EXPANSIONS = 12;
  const NAME_START_SCORE = 40;
  const HEAD_PAIR_SCORE = 25;
  const BODY_PAIR_SCORE = 15;
  const DOCUMENT_COVERAGE = 0.5;
  const PAIR_SHARDS = 256;
  const PAIR_CODES = 4096;
  const CJK = "[\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af]";
  const CJK_RUN = new RegExp(`${CJK}+`, "g");
  const CJK_START = new RegExp(`^${CJK}`);
  const LETTERS = { đ: "d", ø: "o", ł: "l", ß: "ss" };

  const isCjk = (term) => CJK_START.test(term);
  const isShort = (term) => term.length < 3 && !isCjk(term);
  const pairs = (run) => ` ${[...run].map((_, at) => run.slice(at, at + 2)).join(" ")} `;

  function words(text) {
    const spelt = text.toLowerCase().replaceAll("c++", "cpp ").replaceAll("c#", "csharp ").replaceAll("f#", "fsharp ");
    const plain = spelt.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase();
    return plain.replace(/[đøłß]/g, (letter) => LETTERS[letter]).replace(CJK_RUN, pairs).match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  // Optimal string alignment: a swap of two neighbours is one edit.
  function within(one, other, allowed) {
    if (Math.abs(one.length - other.length) > allowed) return false;
    let twoUp = [];
    let above = Array.from({ length: other.length + 1 }, (_, at) => at);
    for (let i = 1; i <= one.length; i++) {
      const row = [i];
      for (let j = 1; j <= other.length; j++) {
        row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (one[i - 1] !== other[j - 1]));
        if (j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1]) row[j] = Math.min(row[j], twoUp[j - 2] + 1);
      }
      if (Math.min(...row) > allowed) return false;
      [twoUp, above] = [above, row];
    }
    return above[other.length] <= allowed;
  }

  const loading = new Map();
  const arrived = new Map();
  window.catalogIndex = (name, data) => arrived.set(name, data);

  // Scripts, not fetch(), which file:// forbids.
  function load(name, prepare = (data) => data) {
    if (!loading.has(name)) {
      const script = document.createElement("script");
      script.src = `${document.querySelector(".cat").dataset.root}search-index/${name}.js`;
      const loaded = new Promise((resolve, reject) => {
        script.onload = () => resolve(arrived.get(name));
        script.onerror = () => {
          loading.delete(name);
          reject(new Error(`${script.src} did not load`));
        };
      });
      loading.set(name, loaded.then(prepare));
      document.head.append(script);
    }
    return loading.get(name);
  }

  class Index {
    constructor(data) {
      Object.assign(this, data);
      this.head = new Set(data.head.split(" "));
      this.stopWords = new Set(data.stopWords);
      this.nameWords = data.names.map(words);
      this.ending = new RegExp(`^(?:${data.ending})$`);
      this.stems = new Map(); // of the words in the shards that have loaded
      this.postings = new Map();
      this.counts = new Map(); // of entries alone, so that manual pages do not change their order
    }

    // Gives a map from each of its words to the stem.
    shard(term) {
      let number = 0;
      for (const letter of [...term].slice(0, isCjk(term) ? 1 : 3)) number = (number * 31 + letter.codePointAt(0)) % 65521;
      return load(`terms-${number % this.shards}`, ([text, words]) => {
        const stems = new Map();
        for (const word of words.match(/\S+/g) ?? []) {
          const [shared, wordEnd = "", stemEnd = ""] = word.split("-");
          stems.set(shared + wordEnd, shared + stemEnd);
          this.stems.set(shared + wordEnd, shared + stemEnd);
        }
        text.split(";").forEach((piece, document) => {
          const fields = piece ? piece.split(" ") : [];
          for (let at = 0; at + 1 < fields.length; at += 2) {
            const own = fields[at];
            if (!this.postings.has(own)) this.postings.set(own, []);
            if (!stems.has(own)) stems.set(own, own);
            const [weight, part = 0] = fields[at + 1].split(".");
            this.postings.get(own).push(document, Number(weight), Number(part));
            if (document < this.entries) this.counts.set(own, this.count(own) + 1);
          }
        });
        return stems;
      });
    }

    count(term) {
      return this.counts.get(term) ?? 0;
    }

    rarity(term) {
      const count = Math.max(this.count(term), 1);
      return Math.log(1 + (this.entries - count + 0.5) / (count + 0.5)) || 1;
    }

    queryWords(query) {
      const found = words(query.slice(0, 200)).filter(
        (word, at, all) => !(at && word.length === 1 && isCjk(word) && all[at - 1].slice(1) === word),
      );
      const specific = found.filter((word) => !this.stopWords.has(word));
      return [...new Set(specific.length ? specific : found)].slice(0, 12);
    }

    stem(word) {
      return this.stems.get(word) ?? word;
    }

    isFormOf(word, term) {
      const base = term.replace(/[ei]$/, "");
      return base.length > 2 && word.startsWith(base) && this.ending.test(word.slice(base.length));
    }

    async term(word) {
      const stems = await this.shard(word);
      if ([...stems.keys()].some((other) => other.startsWith(word))) return stems.get(word) ?? word;
      const fitting = [...stems.values()].filter((term) => this.isFormOf(word, term));
      return fitting.sort((a, b) => b.length - a.length || (a < b ? -1 : 1))[0] ?? word;
    }

    hasSlipInEnding(word, other) {
      const base = other.replace(/e$/, "");
      if (base.length < 3 || word.length < base.length + 2 || !word.startsWith(base)) return false;
      const rest = word.slice(base.length);
      return [rest, rest.slice(Number(rest[0] === base.at(-1)))].some((end) => this.longEndings.some((ending) => within(end, ending, 1)));
    }

    namesStarting(word) {
      return isShort(word) ? [...this.nameWords.keys()].filter((at) => this.nameWords[at].some((own) => own.startsWith(word))) : [];
    }

    async read(word, term) {
      const [beside] = await Promise.all([this.shard(word), this.shard(term)]);
      const known = this.head.has(word) || this.count(term) > 2;
      const allowed = known || word.length < 4 ? 0 : word.length < 8 ? 1 : 2;
      const otherTerms = async (words) => [...new Set(await Promise.all(words.map((other) => this.term(other))))].filter((other) => other !== term);
      const longer = await otherTerms(isShort(word) ? [] : [...beside.keys()].filter((other) => other.startsWith(word)));
      const near = (others) => (allowed ? [...others].filter((other) => within(word, other, allowed)) : []);
      let slips = [...near(this.head).sort().slice(0, EXPANSIONS), ...near(beside.keys())];
      const names = this.namesStarting(word);
      const isFound = this.postings.has(term) || longer.length + names.length > 0;
      if (allowed && !slips.length && !isFound) slips = [...beside.keys()].filter((other) => this.hasSlipInEnding(word, other));
      const typos = await otherTerms(slips);
      await Promise.all([...longer, ...typos].map((other) => this.shard(other)));
      const rivals = this.head.has(word) ? [] : longer.filter((other) => this.count(other) > 3 * this.count(term));
      const own = Math.min(...[term, ...rivals].map((other) => this.rarity(other)));
      const expanded = this.postings.has(term) ? [[term, own]] : [];
      for (const [others, weight] of [[longer, PREFIX_WEIGHT / (known && !rivals.length ? 2 : 1)], [typos, TYPO_WEIGHT]]) {
        const commonest = others.sort((a, b) => this.count(b) - this.count(a) || (a < b ? -1 : 1)).slice(0, EXPANSIONS);
        const rarity = commonest.length ? Math.min(own, this.rarity(commonest[0])) : 0;
        expanded.push(...commonest.map((other) => [other, weight * rarity]));
      }
      const gap = (slip) => Math.abs(slip.length - word.length);
      const [correction] = slips.filter((slip) => this.stem(slip) === typos[0]).sort((a, b) => gap(a) - gap(b) || (a < b ? -1 : 1));
      // Each document's best score for the word, and the part of it that earned that.
      const matches = new Map(names.map((document) => [document, [NAME_START_SCORE, 0]]));
      for (const [other, strength] of expanded) {
        const postings = this.postings.get(other);
        for (let i = 0; i < postings.length; i += 3) {
          const score = strength * postings[i + 1];
          if (!matches.has(postings[i]) || score > matches.get(postings[i])[0]) matches.set(postings[i], [score, postings[i + 2]]);
        }
      }
      const meant = new Set(expanded.map(([other]) => other));
      const means = (other) => meant.has(this.stem(other)) || (isCjk(word) && other.startsWith(word));
      return { word, meanings: expanded, isFound, isWhole: known && !rivals.length && !isShort(word), correction, names, matches, means };
    }

    // Gives a function from a document to its credit for having the two words side by side.
    async pairScores(first, second) {
      if (!first.meanings.length || !second.meanings.length) return () => 0;
      const [[left, leftStrength], [right, rightStrength]] = [first.meanings[0], second.meanings[0]];
      const [one, other] = [left, right].map((term) => [...term].reduce((sum, letter) => (sum * 8191 + letter.codePointAt(0)) % 1048573, 0));
      const code = (Math.floor(one / PAIR_SHARDS) * 2731 + other) % PAIR_CODES;
      const written = String.fromCharCode(63 + (code >> 6), 63 + (code & 63));
      const rows = await load(`pairs-${one % PAIR_SHARDS}`, (text) => text.split(";"));
      return (document) => {
        const [body, head] = (rows[document] ?? "").split(" ").map((codes) => codes.includes(written) && codes.match(/../gs).includes(written));
        return (leftStrength + rightStrength) * (head ? HEAD_PAIR_SCORE : body ? BODY_PAIR_SCORE : 0);
      };
    }

    nameMatch(document, query, typed, stems) {
      const own = this.nameWords[document];
      if (this.names[document].toLowerCase() === query) return 3;
      if (own.length !== typed.length) return 0;
      return own.join(" ") === typed.join(" ") ? 2 : Number(own.map((word) => this.stem(word)).sort().join(" ") === stems);
    }

    // Gives the documents' numbers, best first, and what each word was taken for.
    async search(query) {
      const asked = new Map(await Promise.all(this.queryWords(query).map(async (word) => [await this.term(word), word])));
      const readings = await Promise.all([...asked].map(([term, word]) => this.read(word, term)));
      const pairs = await Promise.all(readings.slice(1).map((second, at) => this.pairScores(readings[at], second)));
      const [scores, matched, covered] = [0, 0, 0].map(() => new Float64Array(this.names.length));
      for (const { matches } of readings) {
        for (const [document, [score, part]] of matches) {
          scores[document] += score;
          matched[document] += 1;
          covered[document] += part ? DOCUMENT_COVERAGE : 1;
        }
      }
      pairs.forEach((credit, at) => {
        for (const document of readings[at].matches.keys()) if (readings[at + 1].matches.has(document)) scores[document] += credit(document);
      });
      const typed = words(query.slice(0, 200));
      const stems = (await Promise.all(typed.map((word) => (this.stopWords.has(word) ? word : this.term(word))))).sort().join(" ");
      const exact = query.trim().toLowerCase();
      const ranked = [];
      matched.forEach((count, document) => {
        const score = Math.floor(scores[document] * (covered[document] / readings.length) * 1000);
        if (count / readings.length > 0.3) ranked.push([this.nameMatch(document, exact, typed, stems), score, document]);
      });
      ranked.sort((a, b) => b[0] - a[0] || b[1] - a[1] || a[2] - b[2]);
      return { documents: ranked.map((hit) => hit[2]), readings };
    }

    // Gives a list for each result: the document, and then its copies.
    fold(documents) {
      const groups = new Map();
      for (const document of documents) {
        const family = this.families[document] ?? document;
        if (!groups.has(family)) groups.set(family, []);
        groups.get(family).push(document);
      }
      return [...groups.values()];
    }

    async card(document) {
      const [id, url, text, origin, key] = (await load(`cards-${Math.floor(document / this.cards)}`))[document % this.cards];
      const traits = this.traits[document].map((at) => this.values[at]);
      return { document, id, url, text, origin, traits, name: this.names[document], quotable: (part) => load(`texts/${key}-${part}`) };
    }
  }

  window.catalogRanking = { open: () => load("documents", (data) => new Index(data)), words, isCjk, CJK };
  dispatchEvent(new Event("catalog-script"));
})();
