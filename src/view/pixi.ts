// `countersign/view/pixi`: the pixi.js that `Stage` draws with. The package carries it, so no project has to install it.
export * from 'pixi.js';
