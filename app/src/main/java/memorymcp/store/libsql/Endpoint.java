package memorymcp.store.libsql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;
import memorymcp.config.DatabaseAddress;
import memorymcp.store.StorageException;
import memorymcp.store.StorageException.Kind;
import org.jspecify.annotations.Nullable;

/** A remote address taken apart: where requests go, the token they carry, and what may be shown of either. */
final class Endpoint {
    private static final String TOKEN_SETTING = "MEMORY_DB_AUTH_TOKEN";

    private final String setting;
    private final URI pipeline;
    private final String location;
    private final @Nullable String token;
    private final String tokenSetting;

    /** Refuses a bad address without quoting any of it, since a misplaced token could be anywhere. */
    Endpoint(DatabaseAddress.Remote address) {
        setting = address.setting();
        URI url = parse(address.url());
        String tls = null;
        String tokenInUrl = null;
        for (String parameter : requireNonNullElse(url.getRawQuery(), "").split("&", -1)) {
            if (parameter.equals("tls=0") || parameter.equals("tls=1")) {
                tls = parameter;
            } else if (parameter.startsWith("authToken=")) {
                tokenInUrl = decode(parameter.substring("authToken=".length()));
            } else if (!parameter.isEmpty()) {
                throw unusable("its only parameters may be tls=0, tls=1 and authToken");
            }
        }
        if (tokenInUrl == null || tokenInUrl.isEmpty()) {
            token = address.token();
            tokenSetting = TOKEN_SETTING;
        } else {
            token = tokenInUrl;
            tokenSetting = "the authToken parameter of " + setting;
        }
        if (token != null && !token.chars().allMatch(c -> c > ' ' && c <= '~')) {
            throw new StorageException(
                    Kind.OTHER,
                    "The token in " + tokenSetting + " holds a space, a line break or another character that no"
                            + " token has. Copy the token alone, on one line.",
                    null);
        }
        String scheme = url.getScheme().toLowerCase(Locale.ROOT);
        String base = "://" + url.getRawAuthority() + url.getRawPath().replaceFirst("/+$", "");
        pipeline = URI.create((usesTls(scheme, tls, url.getPort()) ? "https" : "http") + base + "/v2/pipeline");
        location = scheme + base;
    }

    URI pipeline() {
        return pipeline;
    }

    boolean usesTls() {
        return pipeline.getScheme().equals("https");
    }

    /** The URL without its parameters. */
    String location() {
        return location;
    }

    /** The setting that holds the URL. */
    String setting() {
        return setting;
    }

    Optional<String> token() {
        return Optional.ofNullable(token);
    }

    /** Where the token came from, or belongs. */
    String tokenSetting() {
        return tokenSetting;
    }

    /** Undoes percent-encoding. Unlike in a form, a plus sign stands for itself. */
    static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    private URI parse(String text) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            throw unusable("it lacks a host, or holds a space or another character that a URL cannot");
        }
        if (url.getScheme() == null || url.getHost() == null || url.getPort() == 0 || url.getPort() > 65_535) {
            throw unusable("it needs a host name of letters, digits, dots and hyphens, and any port must be a number"
                    + " from 1 to 65535");
        }
        if (url.getRawUserInfo() != null) {
            throw unusable("it holds a user name or password, but a token belongs in " + TOKEN_SETTING);
        }
        if (url.getRawFragment() != null) {
            throw unusable("it has a #fragment");
        }
        return url;
    }

    private boolean usesTls(String scheme, @Nullable String tls, int port) {
        boolean secure = switch (scheme) {
            case "libsql" -> !"tls=0".equals(tls);
            case "https", "wss" -> true;
            case "http", "ws" -> false;
            default -> throw unusable("its scheme is not libsql, https, http, wss or ws");
        };
        if (tls != null && secure != tls.equals("tls=1")) {
            throw unusable(tls + " contradicts " + scheme + "://");
        }
        if (scheme.equals("libsql") && !secure && port < 0) {
            throw unusable("tls=0 needs a port");
        }
        return secure;
    }

    private StorageException unusable(String reason) {
        return new StorageException(
                Kind.OTHER,
                setting + " is not a usable libSQL URL: " + reason
                        + ". Write it like libsql://name.turso.io or http://127.0.0.1:8080.",
                null);
    }
}
