// Controls for a scene's parameters, made from the library's tables.
import type { ParameterInfo } from '../src/types.js';
import { make } from './dom.js';
import type { Stage } from './stage.js';

/** The help of each parameter, by its section of the manual and its key: "emitter shape.radius". */
export type Help = Partial<Record<string, string>>;

/** Sets a parameter, unless the library refuses. */
type Change = (key: string, numbers: number[]) => void;

/** One control's view of a parameter. */
interface Binding {
  info: ParameterInfo;
  get(): number[];
  set(numbers: number[]): void;
  /** Calls `show` now, and after each change. */
  watch(show: (numbers: number[]) => void): void;
}

const COMPONENTS: Partial<Record<ParameterInfo['type'], string[]>> = {
  range: ['least', 'most'], curve: ['least', 'most'], vector: ['x', 'y', 'z'],
  rectangle: ['left', 'top', 'width', 'height'],
};
/** Files set these often, but they are no fun to drag. */
const DULL = /\.(region|capacity|instances|up|across|flipbook\.\w+)$/;

const tidy = (value: number, digits = 4): number => Number(value.toPrecision(digits));

/** Most limits are far beyond any useful value, so a slider covers a few times the file's own. */
function sliderRange({ min, max, type }: ParameterInfo, numbers: number[]): [number, number] {
  const reach = max - min <= 720 && max <= 360 && (max - min <= 2 || max % 90 === 0)
    ? Infinity
    : tidy(3 * Math.max(...numbers.map(Math.abs)), 2) || (type === 'integer' ? 10 : 2);
  return [Math.max(min, -reach), Math.min(max, reach)];
}

function slider(binding: Binding, label: string, index: number, change: (value: number) => void): HTMLElement {
  const { info } = binding;
  const [min, max] = sliderRange(info, binding.get());
  const step = info.type === 'integer' ? '1' : 'any';
  const range = make('input', { type: 'range', min: String(min), max: String(max), step, ariaLabel: label });
  const field = make('input', { type: 'number', step, ariaLabel: `${label}, as a number` });
  range.addEventListener('input', () => { change(tidy(range.valueAsNumber, step === '1' ? 9 : 3)); });
  field.addEventListener('change', () => { change(field.valueAsNumber); });
  binding.watch(numbers => { range.value = field.value = String(tidy(numbers[index], 6)); });
  return make('div', {}, range, field);
}

function sliders(binding: Binding, label: string): HTMLElement[] {
  const { type } = binding.info;
  const isPair = type === 'range' || type === 'curve';
  const [least, most] = binding.get();
  if (!COMPONENTS[type] || (isPair && least === most)) {
    return [slider(binding, label, 0, value => { binding.set([value]); })];
  }
  return COMPONENTS[type].map((component, index) => slider(binding, `${label} ${component}`, index, value => {
    // The other end of a pair gives way.
    const other = (number: number): number => (isPair ? (index ? Math.min : Math.max)(number, value) : number);
    binding.set(binding.get().map((number, i) => (i === index ? value : other(number))));
  }));
}

function colorControls(binding: Binding, label: string): HTMLElement[] {
  const picker = make('input', { type: 'color', ariaLabel: label });
  picker.addEventListener('input', () => {
    const channels = [1, 3, 5].map(at => tidy(parseInt(picker.value.slice(at, at + 2), 16) / 255));
    binding.set([...channels, binding.get()[3]]);
  });
  binding.watch(numbers => {
    const bytes = numbers.slice(0, 3).map(channel => Math.round(255 * Math.min(channel, 1)));
    picker.value = `#${bytes.map(byte => byte.toString(16).padStart(2, '0')).join('')}`;
  });
  const alpha = slider({ ...binding, info: { ...binding.info, min: 0, max: 1 } }, `${label} alpha`, 3, value => {
    binding.set([...binding.get().slice(0, 3), value]);
  });
  return [picker, alpha];
}

function controls(binding: Binding, label: string): HTMLElement[] {
  const { type, choices } = binding.info;
  if (type === 'boolean') {
    const box = make('input', { type: 'checkbox', ariaLabel: label });
    box.addEventListener('change', () => { binding.set([Number(box.checked)]); });
    binding.watch(([on]) => { box.checked = on !== 0; });
    return [box];
  }
  if (type === 'choice') {
    const menu = make('select', { ariaLabel: label }, ...choices.map(choice => make('option', {}, choice)));
    menu.addEventListener('change', () => { binding.set([menu.selectedIndex]); });
    binding.watch(([index]) => { menu.selectedIndex = index; });
    return [menu];
  }
  return type === 'color' || type === 'gradient' ? colorControls(binding, label) : sliders(binding, label);
}

function row(stage: Stage, info: ParameterInfo, prefix: string, title: string, change: Change): HTMLElement {
  const watchers: ((numbers: number[]) => void)[] = [];
  const get = (): number[] => stage.getNumbers(info.key).map(number => tidy(number, 7));
  const label = info.key.slice(prefix.length).replace(/[._]/g, ' ');
  const binding: Binding = {
    info,
    get,
    set(numbers) {
      change(info.key, numbers);
      watchers.forEach(show => { show(get()); });
    },
    watch(show) {
      watchers.push(show);
      show(get());
    },
  };
  return make('div', { className: 'parameter', title }, make('span', {}, label), ...controls(binding, label));
}

/** A scene has thousands of parameters, so a section is filled when it is first opened. */
function section(heading: (Node | string)[], open: boolean, fill: () => HTMLElement[]): HTMLElement {
  const details = make('details', { open }, make('summary', {}, ...heading), ...open ? fill() : []);
  if (!open) {
    details.addEventListener('toggle', () => { details.append(...fill()); }, { once: true });
  }
  return details;
}

interface Group {
  name: string;
  note: string;
  /** Its section of the manual. */
  topic: string;
  prefix: string;
  parameters: ParameterInfo[];
}

function groupsOf(stage: Stage): Group[] {
  const group = (name: string, note: string, topic: string, prefix: string, all: ParameterInfo[]): Group => ({
    name, note, topic, prefix,
    parameters: all.filter(({ key, type, fixed }) =>
      key.startsWith(prefix) && !fixed && type !== 'name' && type !== 'resource'),
  });
  const effects = stage.effects.filter(effect => effect.name !== stage.actor);
  const groups = effects.flatMap(({ name, kind, emitters }) => {
    const all = stage.parameters(name);
    return kind !== 'particles'
      ? [group(name, name === kind ? '' : kind, kind, `${name}.`, all)]
      : emitters.map((emitter, i) => group(emitter || `emitter ${String(i + 1)}`, stage.isLone ? '' : name,
        'emitter', `${name}.emitters[${String(i)}].`, all));
  });
  const environment = stage.isLone ? [] : [group('environment', '', 'environment', 'scene.', stage.parameters('scene'))];
  const rank = ({ topic }: Group): number => ['emitter', 'composite', 'cue', 'environment'].indexOf(topic);
  return [...groups, ...environment].sort((a, b) => rank(a) - rank(b));
}

export function parameterSections(stage: Stage, help: Help, change: Change): HTMLElement[] {
  return groupsOf(stage).map(({ name, note, topic, prefix, parameters }, index) =>
    section([name, make('small', {}, note)], index === 0, () => {
      const helpOf = (key: string): string => help[`${topic} ${key.slice(prefix.length).replace(/\[\d+\]/g, '')}`] ?? '';
      const rows = (infos: ParameterInfo[]): HTMLElement[] =>
        infos.map(info => row(stage, info, prefix, helpOf(info.key), change));
      // A long section shows at first only what its file sets.
      const chosen = parameters.filter(info => info.changed && !DULL.test(info.key));
      const first = parameters.length > 12 && chosen.length > 0 ? chosen : parameters;
      const rest = parameters.filter(info => !first.includes(info));
      const more = rest.length ? [section([`${String(rest.length)} more`], false, () => rows(rest))] : [];
      return [...rows(first), ...more];
    }));
}
