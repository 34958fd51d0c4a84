// The address holds all that the gallery shows, so that a link opens the same effect and settings.

export interface Link {
  /** A name in the catalogue, or `''` for the first, or for the visitor's own file. */
  effect: string;
  path: 'shader' | 'fallback' | 'both';
  quality: number;
  /** It is paused, and opens at its best moment. */
  still: boolean;
  /** The numbers of each parameter that has been changed, by its key. */
  settings: Map<string, number[]>;
}

export function readLink(): Link {
  const query = new URLSearchParams(location.search);
  const path = query.get('path');
  const quality = Number(query.get('quality') ?? 1);
  const settings = query.getAll('set').map((setting): [string, number[]] => {
    const colon = setting.lastIndexOf(':');
    return [setting.slice(0, Math.max(colon, 0)), setting.slice(colon + 1).split(',').map(parseFloat)];
  });
  return {
    effect: query.get('effect') ?? '',
    path: path === 'fallback' || path === 'both' ? path : 'shader',
    quality: quality >= 0 && quality <= 1 ? quality : 1,
    still: query.has('still'),
    settings: new Map(settings),
  };
}

export function addressOf(link: Link): string {
  const escape = (text: string): string => encodeURIComponent(text).replace(/%5B/g, '[').replace(/%5D/g, ']');
  const parts = [
    link.effect && `effect=${escape(link.effect)}`,
    link.path !== 'shader' && `path=${link.path}`,
    link.quality !== 1 && `quality=${String(link.quality)}`,
    link.still && 'still',
    ...link.effect ? [...link.settings].map(([key, numbers]) => `set=${escape(key)}:${numbers.join()}`) : [],
  ];
  return `?${parts.filter(Boolean).join('&')}`;
}
