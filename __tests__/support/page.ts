import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';

/** The test also fails on an error in the page, a dialog, or a request for anything but the file. */
export async function openPage(browser, file, { hash = '', ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const url = pathToFileURL(file).href;
  const trouble = [];
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  page.on('dialog', (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => request.url().startsWith(url) || trouble.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url + hash);
  await page
    .locator(hash ? 'main' : 'canvas')
    .first()
    .waitFor();
  return page;
}

export const tally = (page) => page.getByRole('status').textContent();
export const menu = (page, name) => page.getByRole('combobox', { name, exact: true });
