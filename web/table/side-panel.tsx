import { Send } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Note } from '../../channel/protocol/log.ts';
import { attempt } from '../ui/attempt.ts';
import { playSound } from '../ui/sounds.ts';
import { toast } from '../ui/toast.tsx';
import { CHAT_TOPIC, type Match } from './match.ts';

const LONGEST_LINE = 280;
const textOf = (note: Note): string => new TextDecoder().decode(note.body).slice(0, LONGEST_LINE);

function Chat({ match }: { match: Match }): VNode {
  match.track();
  const notes = [...match.earlierChat, ...match.chat];
  const [draft, setDraft] = useState('');
  const lines = useRef<HTMLDivElement>(null);
  useEffect(() => lines.current?.scrollTo({ top: lines.current.scrollHeight }), [notes.length]);
  useEffect(() => void attempt(() => match.loadEarlier()), []);
  function send(event: Event): void {
    event.preventDefault();
    if (draft.trim() === '') return;
    void attempt(async () => {
      await match.people[0].note(CHAT_TOPIC, new TextEncoder().encode(draft.trim()));
      setDraft('');
    });
  }
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div ref={lines} class="chat-lines" role="log" aria-label="Chat" tabIndex={0}>
        {notes.map((note) => (
          <p key={`${note.seat}/${note.serial}`}>
            <strong>
              <bdi>{match.names[note.seat]}</bdi>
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
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        />
        <button type="submit" class="button quiet icon" aria-label="Send">
          <Send />
        </button>
      </form>
    </>
  );
}

export function SidePanel({ match, moveList }: { match: Match; moveList: VNode }): VNode {
  match.track();
  const [showsChat, setShowsChat] = useState(false);
  const panel = useRef<HTMLElement>(null);
  function show(chat: boolean): void {
    setShowsChat(chat);
    panel.current?.scrollIntoView({ block: 'nearest' });
  }
  const read = useRef(match.chat.length);
  const heard = useRef(match.chat.length);
  if (showsChat) read.current = match.chat.length;
  const unread = match.chat.length - read.current;
  useEffect(() => {
    const note = match.chat.slice(heard.current).findLast(({ seat }) => !match.mine.includes(seat));
    heard.current = match.chat.length;
    if (!note) return;
    playSound('chat');
    if (!showsChat) toast(`${match.names[note.seat]}: ${textOf(note)}`);
  }, [match.chat.length]);
  return (
    <section ref={panel} class="panel" aria-label="Moves and chat">
      {!match.isLocal && (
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
      {showsChat ? <Chat match={match} /> : moveList}
    </section>
  );
}
