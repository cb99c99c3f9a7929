// A server that speaks enough TDS for the real driver. It proves decoding, streaming and failure handling, never SQL.
import { createServer } from 'node:net';
import { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { listenOnLoopback } from '../free-port.ts';
import { challengeToken, doneToken, errorTokens, loginTokens } from './tokens.ts';

const [BATCH, REPLY, ATTENTION, LOGIN, SSPI, PRELOGIN] = [1, 4, 6, 16, 17, 18];
const HEADER = 8;
/** Small and odd, so that values of every kind are split between packets. */
const PAYLOAD = 509;

function packets(type, payload, last) {
  const parts = [];
  for (let at = 0; at === 0 || at < payload.length; at += PAYLOAD) {
    const body = payload.subarray(at, at + PAYLOAD);
    const header = Buffer.of(type, Number(last && at + PAYLOAD >= payload.length), 0, 0, 0, 0, 1, 0);
    header.writeUInt16BE(HEADER + body.length, 2);
    parts.push(header, body);
  }
  return Buffer.concat(parts);
}

/** Gives a function that takes bytes, and calls `take` with each whole message. */
function messages(take) {
  let pending = Buffer.alloc(0);
  let parts = [];
  return (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER && pending.length >= pending.readUInt16BE(2)) {
      const [type, status] = pending;
      parts.push(pending.subarray(HEADER, pending.readUInt16BE(2)));
      pending = pending.subarray(pending.readUInt16BE(2));
      if (!(status & 1)) continue;
      const message = Buffer.concat(parts);
      parts = [];
      take(type, message);
    }
  };
}

function readLogin(message) {
  const field = (at) => message.subarray(message.readUInt16LE(at)).subarray(0, message.readUInt16LE(at + 2) * 2);
  const password = Buffer.from(field(44).map((byte) => ((byte ^ 0xa5) << 4) | ((byte ^ 0xa5) >> 4)));
  const [user, database] = [field(40), field(68)].map((text) => text.toString('utf16le'));
  return { user, database, password: password.toString('utf16le'), ntlm: message.readUInt16LE(80) > 0 };
}

function readNtlmUser(message) {
  const field = (at) => message.subarray(message.readUInt32LE(at + 4)).toString('utf16le', 0, message.readUInt16LE(at));
  return { domain: field(28), user: field(36) };
}

/**
 * `answer(sql, peer)` gives the tokens of a batch's reply; if it gives nothing, the reply stays open. `peer.send`
 * writes part of a reply and waits for room, and `peer.socket` can be cut.
 */
export async function startTdsServer({ answer, tls = undefined }) {
  const seen = { logins: [], batches: [], attentions: 0 };
  const password = 'pw-9Kd-secret';

  const server = createServer((socket) => {
    let out = socket;
    const write = (payload, last) => new Promise((resolve) => out.write(packets(REPLY, payload, last), resolve));
    const peer = { socket, cancelled: false, send: (payload) => write(payload, false) };
    let raw: Duplex | undefined;

    /** The handshake travels inside pre-login packets, and everything after it as plain TLS. */
    function beginTls() {
      let wrapped = true;
      raw = new Duplex({
        read() {},
        write: (chunk, _, done) => socket.write(wrapped ? packets(PRELOGIN, chunk, true) : chunk, () => done()),
      });
      const unwrap = messages((_, message) => raw.push(message));
      receive = (chunk) => {
        wrapped &&= chunk[0] === PRELOGIN;
        return wrapped ? unwrap(chunk) : raw.push(chunk);
      };
      out = new TLSSocket(raw, { isServer: true, ...tls });
      out.on('data', messages(handle)).on('error', () => {});
    }

    async function handle(type, message) {
      if (type === PRELOGIN) {
        write(Buffer.of(1, 0, 6, 0, 1, 0xff, tls ? 3 : 2), true);
        if (tls) beginTls();
      } else if (type === LOGIN) {
        const login = readLogin(message);
        if (login.ntlm) return write(challengeToken, true);
        seen.logins.push(login);
        if (login.database === 'closed') {
          // The cause comes first, without a DONE token of its own.
          const cause = errorTokens(4060, 'Cannot open database "closed" requested by the login. The login failed.');
          return write(
            Buffer.concat([cause.subarray(0, -doneToken({}).length), errorTokens(18456, 'Login failed for user.')]),
            true,
          );
        }
        write(
          login.password === password ? loginTokens : errorTokens(18456, `Login failed for user '${login.user}'.`),
          true,
        );
      } else if (type === SSPI) {
        seen.logins.push(readNtlmUser(message));
        write(loginTokens, true);
      } else if (type === ATTENTION) {
        seen.attentions++;
        peer.cancelled = true;
        if (peer.replying) write(doneToken(), true);
        write(doneToken({ attention: true }), true);
      } else if (type === BATCH) {
        const sql = message.toString('utf16le', message.readUInt32LE(0));
        seen.batches.push(sql);
        peer.replying = true;
        const reply = /^set /.test(sql) ? doneToken() : await answer(sql, peer);
        if (!reply) return;
        peer.replying = false;
        write(reply, true);
      }
    }

    let receive = messages(handle);
    socket.on('data', (chunk) => receive(chunk)).on('error', () => {});
  });

  const port = await listenOnLoopback(server);
  return { port, password, seen, stop: () => server.close() };
}
