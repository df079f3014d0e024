import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { EditableGrid } from './form';
import { Monitor } from './monitor';

const AXE = createRequire(import.meta.resolve('@axe-core/playwright')).resolve('axe-core/axe.min.js');

export class Workbench {
  faults = [];

  constructor(
    readonly page,
    readonly root,
  ) {
    this.monitor = new Monitor(page);
    this.dialog = page.getByRole('dialog');
    this.editor = page.locator('[role=tabpanel]:not([inert])').first();
    this.properties = this.editor.getByRole('complementary');
    this.tree = page.getByRole('tree');
  }

  async watchForFaults() {
    this.page.on(
      'console',
      (message) => ['error', 'warning'].includes(message.type()) && this.faults.push(message.text()),
    );
    this.page.on('pageerror', (error) => this.faults.push(error.message));
    await this.page.addInitScript(() =>
      addEventListener('securitypolicyviolation', ({ violatedDirective }) =>
        console.error(`CSP: ${violatedDirective}`),
      ),
    );
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  object(name) {
    return this.tree.locator(`[title="${name}"]`);
  }

  /** By the keyboard alone. `name` may be followed by words of its kind, as in `EMP source`. */
  async open(name) {
    await this.button('Designer').waitFor();
    await this.page.keyboard.press('ControlOrMeta+k');
    await this.dialog.getByRole('textbox').fill(name);
    const [own] = name.split(' ');
    await expect(this.dialog.getByRole('option', { selected: true })).toContainText(own);
    await this.page.keyboard.press('Enter');
    await expect(this.page.getByRole('tab', { name: own, exact: true, selected: true })).toBeVisible();
  }

  /** Runs a command from the palette. */
  async command(title) {
    await this.button('Designer').waitFor();
    await this.page.keyboard.press('ControlOrMeta+k');
    await this.dialog.getByRole('textbox').fill(title);
    await this.dialog.getByRole('option', { name: title }).first().click();
  }

  async choose(title) {
    await this.page.getByRole('menuitem', { name: title }).first().click();
  }

  async tab(title) {
    await this.editor.getByRole('tablist', { name: 'Settings' }).getByRole('tab', { name: title }).click();
  }

  grid(label, within = this.editor) {
    return new EditableGrid(within, label);
  }

  /** A file of the workspace, or undefined. */
  file(name) {
    return existsSync(join(this.root, name)) ? readFileSync(join(this.root, name), 'utf8') : undefined;
  }

  async export(title = 'Export the object') {
    const downloading = this.page.waitForEvent('download');
    await this.command(title);
    return readFileSync(await (await downloading).path(), 'latin1');
  }

  box(name) {
    return this.editor.locator(`.react-flow__node[data-id="${name}"]`);
  }

  async select(name) {
    await this.box(name).getByRole('button').press('Enter');
  }

  async run(workflow) {
    if (workflow) await this.page.getByLabel('What to run').selectOption({ label: workflow });
    await this.button('Run').click();
  }

  async chooseExport(path) {
    const choosing = this.page.waitForEvent('filechooser');
    await this.button('Import a PowerCenter export').click();
    await (await choosing).setFiles(path);
  }

  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(content)] },
    );
    await this.page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  }

  /** Changes a file of the workspace, as an editor would. */
  write(name, text) {
    mkdirSync(dirname(join(this.root, name)), { recursive: true });
    writeFileSync(join(this.root, name), text);
  }

  replace(name, old, text) {
    const before = readFileSync(join(this.root, name), 'utf8');
    expect(before).toContain(old);
    this.write(
      name,
      before.replace(old, () => text),
    );
  }

  async expectAccessible() {
    // Left to itself, the builder loads all of axe twice for each analysis.
    if (await this.page.evaluate('!window.axe')) await this.page.evaluate(readFileSync(AXE, 'utf8'));
    for (const colorScheme of ['dark', 'light']) {
      await this.page.emulateMedia({ colorScheme });
      // Describing every element that passes takes longer than checking it.
      const axe = new AxeBuilder({ page: this.page, axeSource: '/* loaded */' })
        .setLegacyMode()
        .options({ resultTypes: ['violations'] });
      // The themes differ only in their colours.
      const { violations } = await (colorScheme === 'dark'
        ? axe.withRules(['color-contrast', 'link-in-text-block'])
        : axe
      ).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(
        serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      ).toEqual([]);
    }
  }
}
