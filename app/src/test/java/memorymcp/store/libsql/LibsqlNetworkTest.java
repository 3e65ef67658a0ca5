package memorymcp.store.libsql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static memorymcp.store.Items.assertFails;
import static memorymcp.store.Items.names;
import static memorymcp.store.Items.save;
import static memorymcp.testing.HranaServer.READ_WRITE_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import memorymcp.config.DatabaseAddress;
import memorymcp.config.Settings;
import memorymcp.store.Database;
import memorymcp.store.StorageException.Kind;
import memorymcp.testing.HranaServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** TLS and proxies. Names under {@code .test} are only ever handed to a loopback proxy. */
class LibsqlNetworkTest extends ServerFixture {
    private static final String PASSWORD = "throwaway";

    private static SSLContext identity;
    private static byte[] certificate;

    private HranaServer secure;
    private TunnelProxy proxy;

    /** A program that reads once and returns from main without closing anything. */
    static final class Child {
        public static void main(String[] arguments) {
            Settings settings = Settings.ofThisProcess();
            System.out.print(names(LibsqlDatabase.open((DatabaseAddress.Remote) settings.database(), settings)));
        }

        private Child() {}
    }

    @BeforeAll
    static void makeCertificate(@TempDir Path keys) throws Exception {
        Path file = keys.resolve("server.p12");
        List<String> command = new ArrayList<>(List.of(tool("keytool"), "-keystore", file.toString()));
        command.addAll(
                List.of(("-genkeypair -alias server -keyalg EC -dname CN=db.test -ext san=dns:db.test,ip:127.0.0.1"
                                + " -storepass " + PASSWORD)
                        .split(" ", -1)));
        run(new ProcessBuilder(command));
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, PASSWORD.toCharArray());
        identity = SSLContext.getInstance("TLS");
        identity.init(managers.getKeyManagers(), null, null);
        certificate = store.getCertificate("server").getEncoded();
    }

    @BeforeEach
    void startSecure() throws IOException {
        save(database, "a");
        secure = HranaServer.startWithTls(file(), identity);
        proxy = new TunnelProxy(secure.port());
        Files.writeString(authority(), pem());
    }

    @AfterEach
    void stopSecure() throws IOException {
        proxy.close();
        secure.close();
    }

    @Test
    void anUntrustedCertificateNeverSeesTheToken() {
        Database client = client(secure.url(), READ_WRITE_TOKEN, BRISK, Map.of());

        assertFails(() -> names(client), Kind.OTHER, "certificate", "SSL_CERT_FILE");
        assertThat(secure.requests()).isZero();
    }

    @Test
    void aCertificateForAnotherHostIsRefused() {
        Database client = trusting("libsql://other.test", "HTTPS_PROXY");

        assertFails(() -> names(client), Kind.OTHER, "certificate", "other.test");
        assertThat(secure.requests()).isZero();
    }

    @Test
    void theCertificateFileIsReadHoweverItWasSaved() throws IOException {
        String windows = "\uFEFF# Büro\r\n\r\n" + pem().replace("\n", " \r\n") + pem();
        for (byte[] saved : List.of(
                certificate,
                pem().strip().getBytes(UTF_8),
                windows.getBytes(UTF_8),
                windows.getBytes(StandardCharsets.UTF_16LE),
                windows.getBytes(StandardCharsets.UTF_16BE))) {
            Files.write(authority(), saved);

            assertThat(names(trusting(secure.url(), "UNUSED"))).containsExactly("a");
        }
    }

    @Test
    void aBadCertificateFileIsNamedAndReadAgainOnTheNextCall() throws IOException {
        Database client = trusting(secure.url(), "UNUSED");
        Files.delete(authority());
        assertFails(() -> names(client), Kind.OTHER, "Cannot read", "SSL_CERT_FILE");
        for (String content : List.of("", "hello", pem().replaceFirst("MI", ""))) {
            Files.writeString(authority(), content);
            assertFails(() -> names(client), Kind.OTHER, "not a file of PEM or DER certificates", "SSL_CERT_FILE");
        }

        Files.writeString(authority(), pem());
        assertThat(names(client)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTPS_PROXY", "https_proxy"})
    void tlsGoesThroughOneTunnelThatCannotSeeTheToken(String setting) {
        Database client = trusting("libsql://db.test", setting);

        save(client, "b");

        assertThat(names(client)).containsExactly("a", "b");
        assertThat(proxy.heads())
                .singleElement()
                .asString()
                .startsWith("CONNECT db.test:443 ")
                .doesNotContain(READ_WRITE_TOKEN);
    }

    @Test
    void plainHttpGoesThroughItsOwnProxy() {
        Database client = client("http://db.test", READ_WRITE_TOKEN, BRISK, Map.of("HTTP_PROXY", server.url()));

        assertThat(names(client)).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({"407, login", "403, no tunnel"})
    void aProxyThatRefusesIsNamed(int status, String cause) {
        proxy.refuseWith(status);
        Database client = trusting("libsql://db.test", "HTTPS_PROXY");

        assertThat(assertFails(() -> save(client, "b"), Kind.OTHER, "proxy in HTTPS_PROXY", cause))
                .hasMessageNotContaining("saved");
    }

    @Test
    void aProcessLogsInToItsProxyAndEndsByItself() throws Exception {
        assertThat(readInChild(Map.of("HTTPS_PROXY", "http://me:p%40ss@127.0.0.1:" + proxy.port())))
                .isEqualTo("[a]");
        assertThat(proxy.heads()).singleElement().asString().contains("Basic bWU6cEBzcw==");
    }

    @Test
    void javasOwnProxyPropertiesApply() throws Exception {
        assertThat(readInChild(Map.of(), "-Dhttps.proxyHost=127.0.0.1", "-Dhttps.proxyPort=" + proxy.port()))
                .isEqualTo("[a]");
    }

    private Database trusting(String url, String proxySetting) {
        return client(
                url,
                READ_WRITE_TOKEN,
                BRISK,
                Map.of("SSL_CERT_FILE", authority().toString(), proxySetting, "127.0.0.1:" + proxy.port()));
    }

    private String readInChild(Map<String, String> environment, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of(tool("java"), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()));
        ProcessBuilder child = new ProcessBuilder(command);
        child.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy|.*JAVA.*OPTIONS"));
        child.environment().putAll(environment);
        child.environment().put("SSL_CERT_FILE", authority().toString());
        child.environment().put("MEMORY_DB_PATH", "libsql://db.test?authToken=" + READ_WRITE_TOKEN);
        return run(child);
    }

    private Path authority() {
        return folder.resolve("authority.pem");
    }

    private static String pem() {
        return "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate)
                + "\n-----END CERTIFICATE-----\n";
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private static String run(ProcessBuilder builder) throws Exception {
        Process process = builder.redirectErrorStream(true).start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as("the process ends")
                    .isTrue();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.exitValue()).as(output).isZero();
            return output;
        } finally {
            process.destroyForcibly();
        }
    }
}
