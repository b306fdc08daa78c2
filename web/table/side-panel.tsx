import { type Signal, useSignal } from '@preact/signals';
import { Send } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Note } from '../../channel/index.ts';
import { attempt } from '../ui/attempt.ts';
import { playSound } from '../ui/sounds.ts';
import { toast } from '../ui/toast.tsx';
import { CHAT_TOPIC, type LiveTable } from './live-table.ts';

const LONGEST_LINE = 280;
const textOf = (note: Note): string => new TextDecoder().decode(note.body).slice(0, LONGEST_LINE);

function Chat({ live, draft }: { live: LiveTable; draft: Signal<string> }): VNode {
  live.track();
  const notes = [...live.earlierChat, ...live.chat];
  const lines = useRef<HTMLDivElement>(null);
  useEffect(() => lines.current?.scrollTo({ top: lines.current.scrollHeight }), [notes.length]);
  useEffect(() => void attempt(() => live.loadEarlier()), []);
  function send(event: Event): void {
    event.preventDefault();
    const line = draft.value.trim();
    if (line === '') return;
    // Cleared first, so that a second Enter finds nothing to send.
    draft.value = '';
    void attempt(() =>
      live.people[0].note(CHAT_TOPIC, new TextEncoder().encode(line)).catch((error) => {
        draft.value ||= line;
        throw error;
      }),
    );
  }
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div ref={lines} class="chat-lines" role="log" aria-label="Chat" tabIndex={0}>
        {notes.map((note) => (
          <p key={`${note.seat}/${note.serial}`}>
            <strong>
              <bdi>{live.names[note.seat]}</bdi>
            </strong>{' '}
            <bdi>{textOf(note)}</bdi>
          </p>
        ))}
      </div>
      <form class="row chat-form" onSubmit={send}>
        <input
          class="input"
          aria-label="Message"
          placeholder="Say something kind"
          maxLength={LONGEST_LINE}
          value={draft.value}
          onInput={({ currentTarget }) => {
            draft.value = currentTarget.value;
          }}
        />
        <button type="submit" class="button quiet icon" aria-label="Send">
          <Send />
        </button>
      </form>
    </>
  );
}

export function SidePanel({ live, moveList }: { live: LiveTable; moveList: VNode }): VNode {
  live.track();
  const [showsChat, setShowsChat] = useState(false);
  const draft = useSignal('');
  const panel = useRef<HTMLElement>(null);
  function show(chat: boolean): void {
    setShowsChat(chat);
    panel.current?.scrollIntoView({ block: 'nearest' });
  }
  const read = useRef(live.chat.length);
  const heard = useRef(live.chat.length);
  if (showsChat) read.current = live.chat.length;
  const unread = live.chat.length - read.current;
  useEffect(() => {
    const note = live.chat.slice(heard.current).findLast(({ seat }) => !live.standing.mine.includes(seat));
    heard.current = live.chat.length;
    if (!note) return;
    playSound('chat');
    if (!showsChat) toast(`${live.names[note.seat]}: ${textOf(note)}`);
  }, [live.chat.length]);
  return (
    <section ref={panel} class="panel" aria-label="Moves and chat">
      {!live.isLocal && (
        <div class="row panel-tabs">
          <button
            type="button"
            class="button quiet compact grow"
            aria-pressed={!showsChat}
            onClick={() => show(false)}
          >
            Moves
          </button>
          <button
            type="button"
            class="button quiet compact grow"
            aria-pressed={showsChat}
            onClick={() => show(true)}
          >
            Chat {unread > 0 && <span class="badge urgent">{unread}</span>}
          </button>
        </div>
      )}
      {showsChat ? <Chat live={live} draft={draft} /> : moveList}
    </section>
  );
}
