package memorymcp.studio;

import static java.util.Objects.requireNonNullElse;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import memorymcp.app.Core;
import memorymcp.config.Resources;
import memorymcp.memory.UserFacingException;
import memorymcp.studio.view.Href;
import memorymcp.studio.view.View;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes each request through the gate to its route, and writes the answer. */
final class StudioHandler extends Handler.Abstract {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final Core core;
    private final Gate gate;
    private final Notices notices = new Notices();
    private final TemplateEngine templates = TemplateEngine.createPrecompiled(
            null, ContentType.Html, getClass().getClassLoader(), "memorymcp.studio.templates");
    private final Map<String, Answer> assets = Map.of(
            "/static/studio.css",
            asset("text/css", "base.css", "parts.css", "memory.css"),
            "/static/studio.js",
            asset("text/javascript", "studio.js"),
            "/static/icons.svg",
            asset("image/svg+xml", "icons.svg"),
            "/static/icon.svg",
            asset("image/svg+xml", "icon.svg"));

    StudioHandler(Core core, Gate gate) {
        this.core = core;
        this.gate = gate;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        HttpFields.Mutable headers = response.getHeaders();
        headers.put("Content-Security-Policy", POLICY);
        headers.put("X-Content-Type-Options", "nosniff");
        headers.put("Cross-Origin-Resource-Policy", "same-origin");
        headers.put("Cross-Origin-Opener-Policy", "same-origin");
        // With no-referrer, browsers would send "Origin: null" from our own forms.
        headers.put("Referrer-Policy", "same-origin");
        headers.put(HttpHeader.CACHE_CONTROL, "no-store");
        Answer.Plain plain;
        try {
            plain = written(admit(request, headers), headers);
        } catch (UserFacingException e) {
            Trouble trouble = Trouble.of(e);
            plain = written(problem(trouble.status(), trouble.heading(), String.valueOf(e.getMessage())), headers);
        } catch (RuntimeException e) {
            plain = written(problem(500, "Something went wrong", core.log().internalError(e)), headers);
        }
        response.setStatus(plain.status());
        headers.put(HttpHeader.CONTENT_TYPE, plain.mediaType() + "; charset=utf-8");
        Content.Sink.write(response, true, plain.text(), callback);
        return true;
    }

    private Answer admit(Request request, HttpFields.Mutable headers) throws IOException {
        if (!gate.isOurHost(request)) {
            return Answer.text(403, "The studio answers only at the address that it printed.\n");
        }
        if (!gate.isOurOrigin(request)) {
            return Answer.text(403, "The studio takes requests only from its own pages. Nothing was changed.\n");
        }
        String path = requireNonNullElse(request.getHttpURI().getPath(), "");
        boolean reads = List.of("GET", "HEAD").contains(request.getMethod());
        Answer asset = assets.get(path);
        if (reads && asset != null) {
            return asset;
        }
        Inputs inputs = Inputs.ofAddress(request);
        Optional<String> cookie = inputs.given("token").filter(token -> reads).flatMap(gate::exchange);
        cookie.ifPresent(value -> headers.put(HttpHeader.SET_COOKIE, value));
        if (cookie.isEmpty() && !gate.hasSession(request)) {
            return new Answer.Shown(403, new View.Locked());
        }
        if (reads && inputs.given("token").isPresent()) {
            return new Answer.Moved(Href.to("/"));
        }
        Routes.Route route = Routes.at(path).orElseThrow(() -> new Missing("page"));
        Function<Visit, Answer> action =
                reads ? route.get() : request.getMethod().equals("POST") ? route.post() : null;
        if (action == null) {
            headers.put(HttpHeader.ALLOW, route.methods());
            return problem(405, "Nothing was changed", "This address takes only " + route.methods() + ".");
        }
        if (!reads) {
            inputs.addForm(request);
        }
        Visit visit =
                new Visit(core, inputs, notices.take(inputs.text("notice")).orElse(null));
        Answer answer = action.apply(visit);
        return answer instanceof Answer.Done done
                ? new Answer.Done(
                        done.next(), done.notice().with(visit.call().warnings().list()))
                : answer;
    }

    private Answer.Plain written(Answer answer, HttpFields.Mutable headers) {
        if (answer instanceof Answer.Shown shown) {
            StringOutput html = new StringOutput();
            templates.render(shown.view().getClass().getSimpleName() + ".jte", shown.view(), html);
            return new Answer.Plain(shown.status(), "text/html", html.toString());
        }
        if (answer instanceof Answer.Done done) {
            return redirect(done.next().with("notice", notices.keep(done.notice())), headers);
        }
        return answer instanceof Answer.Moved moved ? redirect(moved.next(), headers) : (Answer.Plain) answer;
    }

    private static Answer.Plain redirect(Href next, HttpFields.Mutable headers) {
        headers.put(HttpHeader.LOCATION, next.text());
        return new Answer.Plain(303, "text/plain", "");
    }

    private static Answer problem(int status, String heading, String message) {
        return new Answer.Shown(status, new View.Problem(heading, message));
    }

    private static Answer asset(String mediaType, String... names) {
        return new Answer.Plain(
                200,
                mediaType,
                Stream.of(names)
                        .map(name -> Resources.text(StudioHandler.class, name))
                        .collect(Collectors.joining("\n")));
    }
}
