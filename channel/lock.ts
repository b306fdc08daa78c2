// `countersign/channel/lock`: one holder for a folder, among the processes of a machine. Node only.
export { type FolderLock, lockFolder } from './store/folder-lock.ts';
