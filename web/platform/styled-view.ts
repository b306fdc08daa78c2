import type { View } from '../../src/view/index.ts';

function addStyles(href: string): Promise<HTMLElement> {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  return new Promise((resolve, reject) => {
    link.onload = (): void => resolve(link);
    link.onerror = (): void => {
      link.remove();
      reject(new TypeError('Its styles did not load. Check the connection, and reload the page.'));
    };
    document.head.append(link);
  });
}

/** An earlier edition's styles share their class names with the newest, so they last only as long as its board. */
export function styledView(view: View, href: string): View {
  return {
    async mount(host) {
      const styles = await addStyles(href);
      const board = await view.mount(host).catch((error) => {
        styles.remove();
        throw error;
      });
      return {
        show: (scene) => board.show(scene),
        destroy() {
          board.destroy();
          styles.remove();
        },
      };
    },
  };
}
