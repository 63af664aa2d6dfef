// Asks axe what keeps a page from being accessible.
import AxeBuilder from '@axe-core/playwright';

export async function violations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.map(({ id, nodes }) => ({ id, nodes: nodes.map((node) => node.html) }));
}
