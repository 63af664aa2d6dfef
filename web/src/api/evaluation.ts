// A finished evaluation, whose records stay in the module's memory until they are asked for.
import type { Engine, Problem } from '#wasm';
import { explainDef, explainField } from './explanations';
import { diagnostic, placed, value, type Marked } from './shapes';
import type * as api from './tdlab';

export class Evaluation implements api.Evaluation {
  readonly ok: boolean;
  readonly diagnostics: api.Diagnostic[];
  #held: Engine | undefined;
  readonly #marked: Marked;

  constructor(engine: Engine, marked: Marked) {
    this.#held = engine;
    this.#marked = marked;
    this.diagnostics = this.#diagnostics(engine.apiProblems(false));
    this.ok = this.diagnostics.every(({ severity }) => severity !== 'error');
  }

  get #engine(): Engine {
    if (!this.#held) throw new Error('this evaluation has been disposed of');
    return this.#held;
  }

  #diagnostics({ problems }: { problems: Problem[] }): api.Diagnostic[] {
    return problems.map((problem) => diagnostic(problem, this.#marked));
  }

  names(query = ''): string[] {
    return this.#engine.apiNames(text(query, 'a query'));
  }

  defs(query?: string): api.Def[] {
    return this.names(query).flatMap((name) => this.def(name) ?? []);
  }

  def(name: string): api.Def | undefined {
    const found = this.#engine.apiDef(text(name, "a def's name"));
    if (!found) return undefined;
    const [place, classes, encoded] = found;
    const fields = Object.fromEntries(encoded.map(([field, each]) => [field, value(each)]));
    return { name, ...placed(place, this.#marked), classes, fields };
  }

  check(): api.Diagnostic[] {
    return [...this.diagnostics, ...this.#diagnostics(this.#engine.apiProblems(true))];
  }

  why(def: string): api.DefExplanation;
  why(def: string, field: string): api.FieldExplanation;
  why(def: string, field?: string): api.DefExplanation | api.FieldExplanation {
    const rest = field === undefined ? '' : `.${text(field, "a field's name")}`;
    const why = this.#engine.why(text(def, "a def's name") + rest);
    if (field !== undefined && why.field) return explainField(why.field, this.#marked);
    if (field === undefined && why.origin) return explainDef(why.origin, this.#marked);
    throw new Error(`there is no def \`${def}\``);
  }

  generate(action: string): api.Generated {
    const report = this.#engine.apiGenerate(text(action, 'an action').replace(/^--?/, ''));
    const diagnostics = this.#diagnostics(report);
    if (report.text === undefined) return { ok: false, diagnostics };
    return { ok: true, text: report.text, diagnostics };
  }

  dispose(): void {
    this.#held?.free();
    this.#held = undefined;
  }
}

/** The module would read anything else as if it were a string, and could be left unusable. */
export function text(given: unknown, what: string): string {
  if (typeof given !== 'string') throw new TypeError(`${what} must be a string`);
  return given;
}
