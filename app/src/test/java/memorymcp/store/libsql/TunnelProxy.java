package memorymcp.store.libsql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** A loopback proxy that joins every CONNECT to one loopback port, whatever host it names. */
final class TunnelProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final List<String> heads = new CopyOnWriteArrayList<>();
    private volatile int status = 200;

    TunnelProxy(int targetPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                sockets.add(client);
                inBackground(() -> tunnel(client, targetPort));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** The request line and headers of each CONNECT. */
    List<String> heads() {
        return heads;
    }

    void refuseWith(int refusal) {
        status = refusal;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }

    private long tunnel(Socket client, int targetPort) throws IOException {
        StringBuilder head = new StringBuilder();
        for (int c = 0; c >= 0 && head.indexOf("\r\n\r\n") < 0; head.append((char) c)) {
            c = client.getInputStream().read();
        }
        heads.add(head.toString());
        client.getOutputStream().write(("HTTP/1.1 " + status + " Proxy\r\nContent-Length: 0\r\n\r\n").getBytes(UTF_8));
        if (status != 200) {
            client.close();
            return 0;
        }
        Socket target = new Socket(listener.getInetAddress(), targetPort);
        sockets.add(target);
        inBackground(() -> target.getInputStream().transferTo(client.getOutputStream()));
        return client.getInputStream().transferTo(target.getOutputStream());
    }

    /** Each job ends with an exception when its socket closes, which is of no interest. */
    private void inBackground(Callable<Long> job) {
        threads.execute(new FutureTask<>(job));
    }
}
