// `countersign/channel/frames`: the checksummed files that journals are kept in. Node only.
export { FRAME_OVERHEAD, FrameFile, frameOf, syncFolder } from './store/frame-file.ts';
