import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PIPE_TO_PORT = `const socket = require('net').connect(process.argv[1], '127.0.0.1').setNoDelay();
process.stdin.pipe(socket).on('close', process.exit).on('error', () => {}).pipe(process.stdout);`;

/**
 * A machine of the test's own: a network namespace with no way out. It has no name, and is held by a process that
 * ends with this one, so runs never collide, and not even a killed run leaves a namespace, link or rule behind.
 */
export class Host {
  readonly #folder = mkdtempSync(join(tmpdir(), 'countersign-host-'));
  readonly #children: ChildProcess[] = [];
  readonly #doors: Server[] = [];

  private constructor(private readonly holder: ChildProcess) {}

  static async start() {
    const holder = spawn('unshare', ['--net', 'sh', '-ec', 'ip link set lo up; echo; exec cat'], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    // Until the holder speaks, its process id may still stand for this machine's own network.
    const [first] = await Promise.race([once(holder.stdout, 'data'), once(holder, 'exit')]);
    if (!Buffer.isBuffer(first))
      throw new Error('No network namespace could be made. These tests need root.');
    return new Host(holder);
  }

  /** The words that run a program on this host. */
  command(...words: string[]) {
    return ['nsenter', `--net=/proc/${this.holder.pid}/ns/net`, ...words];
  }

  /** Runs shell lines on this host, and returns what they print. */
  run(script: string, input?: string) {
    const [program, ...args] = this.command('sh', '-ec', script);
    return execFileSync(program, args, { input, encoding: 'utf8', stdio: 'pipe', timeout: 30_000 });
  }

  /** Starts a program that runs until this host stops, or this process dies. */
  spawn(...words: string[]) {
    const child = spawn('setpriv', ['--pdeathsig', 'KILL', ...this.command(...words)], {
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    this.#children.push(child);
    return child;
  }

  path(name: string) {
    return join(this.#folder, name);
  }

  /** An executable that runs the program on this host, for launchers that take only a path. */
  launcherOf(program: string) {
    const launcher = this.path('launcher');
    const words = this.command(`'${program}'`).join(' ');
    writeFileSync(launcher, `#!/bin/sh\nexec setpriv --pdeathsig KILL ${words} "$@"\n`, { mode: 0o700 });
    return launcher;
  }

  /** Joins this host's new interface `device` to the bridge of another host. */
  plugInto(other: Host, device: string, address: string) {
    const port = `port${this.holder.pid}`;
    this.run(`ip link add ${device} type veth peer name ${port} netns ${other.holder.pid}
      ip address add ${address}/24 dev ${device}
      ip link set ${device} up`);
    other.run(`ip link set ${port} master switch up`);
  }

  addBridge(address: string) {
    this.run(
      `ip link add switch type bridge; ip address add ${address}/24 dev switch; ip link set switch up`,
    );
  }

  /** A free port on the test's loopback that leads, through a pipe, to the same port on this host's. */
  async openDoor() {
    const door = createServer({ noDelay: true }, (socket) => {
      const { stdin, stdout } = this.spawn(process.execPath, '-e', PIPE_TO_PORT, `${socket.localPort}`);
      socket.on('error', () => {}).pipe(stdin.on('error', () => {}));
      stdout.pipe(socket);
    });
    this.#doors.push(door);
    await once(door.listen(0, '127.0.0.1'), 'listening');
    return (door.address() as AddressInfo).port;
  }

  stop() {
    for (const door of this.#doors) door.close();
    for (const child of [...this.#children, this.holder]) child.kill('SIGKILL');
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
