package memorymcp.studio;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import memorymcp.app.Core;
import memorymcp.memory.UserFacingException;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The studio, listening on loopback until it is closed. */
final class StudioServer implements AutoCloseable {
    private static final int MOST_THREADS = 16;

    /** Room for the longest query, percent-encoded, in both the address and the referrer, and for others' cookies. */
    private static final int HEADER_BYTES = 96 * 1024;

    private final Server jetty = new Server(new QueuedThreadPool(MOST_THREADS, 2));
    private final Gate gate;

    /** Port 0 stands for any free one. */
    StudioServer(Core core, int port) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(HEADER_BYTES);
        ServerConnector connector = new ServerConnector(jetty, 0, 1, new HttpConnectionFactory(http));
        jetty.addConnector(connector);
        ErrorHandler errors = new ErrorHandler();
        errors.setShowStacks(false);
        jetty.setErrorHandler(errors);
        try {
            connector.open(listen(port));
            gate = new Gate(connector.getLocalPort());
            jetty.setHandler(new StudioHandler(core, gate));
            jetty.start();
        } catch (Exception e) {
            throw new UserFacingException(
                    "Cannot listen on " + Gate.LOOPBACK + ":" + port + " (" + e.getMessage()
                            + "). Choose another --port, or leave it out for any free one.",
                    e);
        }
    }

    /** The address that lets a browser in, for as long as this server runs. */
    String address() {
        return gate.address();
    }

    /** An address that lets one browser in: for a command line, which other users of the machine can read. */
    String singleUseAddress() {
        return gate.singleUseAddress();
    }

    void join() throws InterruptedException {
        jetty.join();
    }

    @Override
    public void close() {
        try {
            jetty.stop();
        } catch (Exception e) {
            throw new IllegalStateException("The studio did not stop", e);
        }
    }

    private static ServerSocketChannel listen(int port) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.INET);
        try {
            return channel.bind(new InetSocketAddress(InetAddress.getAllByName(Gate.LOOPBACK)[0], port));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }
}
