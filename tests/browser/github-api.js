// A stand-in for GitHub's REST API, with the paging, limits, redirects and CORS that its manual describes.
const PER_PAGE = { usual: 30, most: 100 };
const MOST_FILES = 3000;
const HOUR = 3600;

export class Api {
  /** By `owner/repo/number`: its `title` and `files`, and the commits `head`, `base` and `mergeBase`. */
  pulls = {};
  /** The present name of each repository that has been renamed. */
  renamed = {};
  /** A client without a token has sixty requests an hour. */
  remaining = 60;
  asked = [];

  /** `repositories` has a key `owner/repo/ref` for each branch. */
  constructor(repositories) {
    this.repositories = repositories;
  }

  answer(request, response) {
    const url = new URL(request.url, this.base);
    this.asked.push(url.pathname);
    const { status = 200, headers, body } = this.remaining > 0 ? this.route(url) : { status: 403 };
    this.remaining = Math.max(0, this.remaining - 1);
    response.writeHead(status, {
      'access-control-allow-origin': '*',
      'access-control-expose-headers': 'Link, x-ratelimit-remaining, x-ratelimit-reset',
      'x-ratelimit-remaining': this.remaining,
      'x-ratelimit-reset': Math.floor(Date.now() / 1000) + HOUR / 2,
      ...headers,
    });
    response.end(JSON.stringify(body ?? { message: String(status) }));
  }

  route(url) {
    const [, name, rest = ''] = /^\/repos\/([^/]+\/[^/]+)\/(.*)/.exec(url.pathname) ?? [];
    if (this.renamed[name]) {
      return { status: 301, headers: { location: url.href.replace(name, this.renamed[name]) } };
    }
    const [kind, id, part, ...start] = decodeURIComponent(rest).split('/');
    const pull = this.pulls[`${name}/${id}`];
    if (kind === 'pulls' && pull) {
      if (part === 'files') return this.page(url, pull.files.slice(0, MOST_FILES));
      const base = { sha: pull.base, repo: { full_name: name } };
      return {
        body: {
          title: pull.title,
          base,
          head: { sha: pull.head },
          changed_files: pull.files.length,
        },
      };
    }
    const compared = Object.values(this.pulls).find(({ base, head }) => id === `${base}...${head}`);
    if (kind === 'compare' && compared)
      return { body: { merge_base_commit: { sha: compared.mergeBase } } };
    if (id !== 'matching-refs') return { status: 404 };
    const keys = part === 'heads' ? Object.keys(this.repositories) : [];
    const branches = keys.filter((key) => key.startsWith(`${name}/${start.join('/')}`));
    return this.page(
      url,
      branches.map((key) => ({ ref: `refs/heads${key.slice(name.length)}` })),
    );
  }

  page(url, items) {
    const size = Math.min(PER_PAGE.most, url.searchParams.get('per_page') ?? PER_PAGE.usual);
    const number = Number(url.searchParams.get('page') ?? 1);
    const link = (page, relation) => {
      url.searchParams.set('page', page);
      return `<${url.href}>; rel="${relation}"`;
    };
    const links = [
      number > 1 && link(number - 1, 'prev'),
      number * size < items.length && link(number + 1, 'next'),
    ];
    const body = items.slice((number - 1) * size, number * size);
    return { headers: { link: links.filter(Boolean).join(', ') }, body };
  }
}
