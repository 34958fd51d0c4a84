// The list of scenes and presets, which scripts/build-gallery.js makes from the media folder.
import { byId, make, sentence } from './dom.js';

export interface Entry {
  name: string;
  folder: 'scenes' | 'presets';
  summary: string;
}

const ARROWS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Catalogue {
  private readonly links = new Map<string, HTMLAnchorElement>();
  private readonly nav = byId('catalogue', HTMLElement);

  constructor(entries: Entry[], choose: (name: string) => void) {
    for (const folder of ['scenes', 'presets']) {
      const items = entries.filter(entry => entry.folder === folder).map(({ name }) => make('li', {}, this.link(name, choose)));
      this.nav.append(make('h2', {}, folder), make('ul', {}, ...items));
    }
    // The list is one stop for the Tab key, and the arrows move within it.
    this.nav.addEventListener('keydown', event => {
      const links = [...this.links.values()];
      const step = event.altKey ? undefined : ARROWS[event.key];
      if (step) {
        event.preventDefault();
        links[(links.indexOf(event.target as HTMLAnchorElement) + step + links.length) % links.length].focus();
      }
    });
  }

  private link(name: string, choose: (name: string) => void): HTMLElement {
    const picture = make('img', { loading: 'lazy', src: `pictures/${name}.png`, alt: '' });
    const link = make('a', { href: `?effect=${name}` }, picture, sentence(name));
    link.addEventListener('click', event => {
      if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
        event.preventDefault();
        choose(name);
      }
    });
    this.links.set(name, link);
    return link;
  }

  /** Marks the entry that is shown, and scrolls the list to it, but not the page. */
  mark(name: string): void {
    const current = this.links.get(name);
    [...this.links.values()].forEach((link, i) => {
      link.ariaCurrent = link === current ? 'page' : null;
      link.tabIndex = link === current || (!current && i === 0) ? 0 : -1;
    });
    const box = current?.getBoundingClientRect();
    const view = this.nav.getBoundingClientRect();
    if (box && (box.left < view.left || box.right > view.right || box.top < view.top || box.bottom > view.bottom)) {
      this.nav.scrollBy(box.left - view.left - 40, box.top - view.top - 40);
    }
  }
}
