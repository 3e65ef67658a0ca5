package memorymcp.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import memorymcp.json.JsonObject;

/** An OpenID Connect issuer on loopback. */
final class Issuer implements AutoCloseable {
    final AtomicInteger keyFetches = new AtomicInteger();
    final JsonObject discovery = new JsonObject();
    volatile JWK key = newKey("first");

    private final com.sun.net.httpserver.HttpServer http;

    Issuer() {
        try {
            http = com.sun.net.httpserver.HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        discovery
                .put("issuer", url())
                .put("jwks_uri", url() + "/keys")
                .put("authorization_endpoint", url() + "/authorize")
                .put("token_endpoint", url() + "/token")
                .put("response_types_supported", List.of("code"))
                .put("subject_types_supported", List.of("public"))
                .put("id_token_signing_alg_values_supported", List.of("ES256"));
        http.createContext(
                "/realm/.well-known/openid-configuration", exchange -> reply(exchange, discovery.toString()));
        http.createContext("/realm/keys", exchange -> {
            keyFetches.incrementAndGet();
            reply(exchange, new JWKSet(key.toPublicJWK()).toString());
        });
        http.createContext("/realm/token", this::grant);
        http.start();
    }

    static JWK newKey(String id) {
        try {
            return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
        } catch (JOSEException e) {
            throw new AssertionError(e);
        }
    }

    static String sign(JWK key, JWSAlgorithm algorithm, JsonObject claims) {
        try {
            JWSObject jwt = new JWSObject(
                    new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), new Payload(claims.toString()));
            jwt.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
            return jwt.serialize();
        } catch (JOSEException e) {
            throw new AssertionError(e);
        }
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort() + "/realm";
    }

    @Override
    public void close() {
        http.stop(0);
    }

    /** Signs any client in as the writer {@code robot}, for the resource that it asks for. */
    private void grant(HttpExchange exchange) throws IOException {
        String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        JsonObject claims = new JsonObject()
                .put("iss", url())
                .put("aud", URLDecoder.decode(form.replaceFirst(".*\\bresource=([^&]*).*", "$1"), UTF_8))
                .put("sub", "robot")
                .put("exp", Instant.now().getEpochSecond() + 600)
                .put("memory_role", "writer")
                .put("memory_projects", Team.SHOP);
        reply(
                exchange,
                new JsonObject()
                        .put("access_token", sign(key, JWSAlgorithm.ES256, claims))
                        .put("token_type", "Bearer")
                        .toString());
    }

    private static void reply(HttpExchange exchange, String json) throws IOException {
        byte[] bytes = json.getBytes(UTF_8);
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }
}
