package io.plimsoll.lab;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Passes TCP on to a port on loopback, and can fail as networks do. */
public final class Relay implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int NAMED_BY_CLIENT = 0;

    private final ServerSocket listener;
    private final int target;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Set<Socket> deaf = ConcurrentHashMap.newKeySet();
    private final AtomicLong cutAfter = new AtomicLong(Long.MAX_VALUE);
    private volatile boolean down;

    public Relay(int target) {
        this.target = target;
        try {
            listener = new ServerSocket(0, 50, LOOPBACK);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                sockets.add(client);
                inBackground(() -> serve(client));
            }
        });
    }

    /** Takes the port from each CONNECT request, and ignores its host. */
    static Relay asHttpProxy() {
        return new Relay(NAMED_BY_CLIENT);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** The open connections stay open and carry nothing more. New ones work. */
    public void goHalfOpen() {
        deaf.addAll(sockets);
    }

    /** Once, a connection is closed when it has carried this much of the server's replies. */
    public void cutOneAfter(long bytes) {
        cutAfter.set(bytes);
    }

    public void cut() {
        down = true;
        sockets.forEach(socket -> quietly(socket::close));
    }

    public void mend() {
        down = false;
    }

    @Override
    public void close() {
        quietly(listener::close);
        cut();
    }

    private void serve(Socket client) throws IOException {
        try (client;
                Socket server = new Socket(LOOPBACK, target == NAMED_BY_CLIENT ? acceptConnect(client) : target)) {
            if (!down) {
                inBackground(() -> copy(server, client, client));
                copy(client, server, client);
            }
        }
    }

    private static int acceptConnect(Socket client) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = client.getInputStream().read();
            if (next < 0) {
                throw new IOException("no CONNECT request");
            }
            head.append((char) next);
        }
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
        return Integer.parseInt(head.substring(head.indexOf(":") + 1, head.indexOf(" HTTP/")));
    }

    private void copy(Socket from, Socket to, Socket client) throws IOException {
        InputStream bytes = from.getInputStream();
        byte[] buffer = new byte[1 << 16];
        long carried = 0;
        try {
            for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
                carried += count;
                if (carried > cutAfter.get() && cutAfter.getAndSet(Long.MAX_VALUE) != Long.MAX_VALUE) {
                    return;
                }
                if (!deaf.contains(client)) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        } finally {
            if (!deaf.contains(client)) {
                to.close();
            }
        }
    }

    private interface Task {
        void run() throws IOException;
    }

    private static void inBackground(Task task) {
        Thread thread = new Thread(() -> quietly(task));
        thread.setDaemon(true);
        thread.start();
    }

    private static void quietly(Task task) {
        try {
            task.run();
        } catch (IOException closed) {
            // One end has gone, which is how every connection here ends.
        }
    }
}
