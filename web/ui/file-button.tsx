import { FolderOpen } from 'lucide-preact';
import type { VNode } from 'preact';

export function FileButton({ label, onFile }: { label: string; onFile(file: File): void }): VNode {
  return (
    <label class="button">
      <FolderOpen /> {label}
      <input
        type="file"
        class="visually-hidden"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
