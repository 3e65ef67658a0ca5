package memorymcp.team;

import java.net.URI;
import java.util.List;
import memorymcp.json.JsonObject;

/**
 * What tells an MCP client where to sign in (RFC 9728).
 *
 * @param resource the endpoint as clients know it
 */
record ProtectedResource(URI resource, URI issuer) {
    private static final String WELL_KNOWN = "/.well-known/oauth-protected-resource";

    boolean isDescribedAt(String path) {
        return path.equals(WELL_KNOWN)
                || path.equals(WELL_KNOWN + Site.MCP_PATH)
                || path.equals(WELL_KNOWN + resource.getPath());
    }

    String metadataUrl() {
        return resource.resolve(WELL_KNOWN + resource.getRawPath()).toASCIIString();
    }

    JsonObject metadata() {
        return new JsonObject()
                .put("resource", resource.toString())
                .put("authorization_servers", List.of(issuer.toString()))
                .put("bearer_methods_supported", List.of("header"));
    }
}
