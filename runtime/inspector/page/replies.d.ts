// What the game answers, by route. An id is text, and times are in nanoseconds.

interface Ref { id: string; name: string | null; alive: boolean; summary?: string }
interface Row extends Ref { active: boolean; children: number }
interface TypeInfo { id: string; name: string; role: string; tree: boolean; cascade: boolean }

interface Field {
  path: string;
  editor: 'bool' | 'integer' | 'float' | 'enum' | 'entity' | 'text' | 'bytes';
  value: string;
  doc?: string;
  locked?: boolean;
  entity?: Ref;
  choices?: string[];
}
interface Value { fields: Field[]; more: boolean }
interface Component extends Value { type: Ref; enabled?: boolean; prefab?: Ref }
interface Pair extends Value { other: Ref }
interface Group { relation: Ref; way: 'in' | 'out' | 'both'; count: number }
interface Entity extends Ref { active: boolean; ancestors: Ref[]; components: Component[]; groups: Group[] }

interface Verdict {
  name: string;
  matches: boolean;
  unknown?: boolean;
  clause?: string;
  note?: string | null;
  tried?: { subject: string; entity: Ref }[];
}

interface System {
  index: number;
  name: string;
  stage: number;
  enabled: boolean;
  options: string[];
  reads: string[];
  writes: string[];
  sends: string[];
  times: number[];
}
interface Schedule { name: string | null; systems: System[] }
interface Call { system: number; thread: number; begin: number; end: number }

interface Change {
  entity?: Ref;
  type?: Ref;
  other?: Ref;
  what: 'created' | 'destroyed' | 'added' | 'removed' | 'changed';
  path: string;
  before: string | null;
  after: string | null;
}
interface Part { kind: string; name: string; count: number; bytes: number }

/** `after` is where the list goes on, or "0" at its end. `cost` is in milliseconds. */
interface Page<Item> { rows: Item[]; after: string; cost?: number }

interface Replies {
  world: {
    entities: number;
    types: number;
    frame: number;
    paused: boolean;
    readOnly: boolean;
    recording: boolean;
    undo: string | null;
  };
  types: { types: TypeInfo[] };
  entities: Page<Row>;
  entity: Entity;
  pairs: { pairs: Pair[] };
  resources: { resources: Component[] };
  queries: Page<{ number: number; name: string; count: number }>;
  query: {
    name: string;
    subjects: string[];
    clauses: string[];
    systems: string[];
    plans: { start: string; steps: string[] }[];
  };
  typed: { subjects: string[]; matches: Ref[][]; count: number; cut: boolean };
  why: { entity: Ref; subjects: Verdict[] };
  systems: { calls: Call[]; schedules: Schedule[] };
  apart: { reasons: string[] };
  recording: { frames: number[]; frame: number; stride: number; bytes: number; limit: number; notice: string };
  changes: Page<Change>;
  memory: { bytes: number; archetypes: number; pairs: number; parts: Part[] };
}

type Params = Record<string, string | number>;
type Child = Node | string | number | false | null | undefined | Child[];
