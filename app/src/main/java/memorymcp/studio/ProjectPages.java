package memorymcp.studio;

import java.util.List;
import memorymcp.memory.Ids;
import memorymcp.service.Catalog;
import memorymcp.service.ProjectInfo;
import memorymcp.service.StartContext;
import memorymcp.studio.view.Frame;
import memorymcp.studio.view.Href;
import memorymcp.studio.view.Pager;
import memorymcp.studio.view.View;

/** The list of projects, a project's tree, and its start-of-conversation context. */
final class ProjectPages {
    private ProjectPages() {}

    static Answer list(Visit visit) {
        List<ProjectInfo> all = new Catalog(visit.call())
                .projects().stream()
                        .filter(project -> !project.id().equals(Ids.GLOBAL) || project.active() > 0)
                        .toList();
        Pager pager = new Pager(Href.to("/"), "page", visit.inputs().ordinal("page"), Pager.ROWS, all.size());
        return Answer.show(new View.ProjectList(
                visit.frameOutsideProjects(Frame.Section.PROJECTS), pager.of(all), pager, visit.databaseLocation()));
    }

    static Answer tree(Visit visit) {
        Frame frame = visit.frame(Frame.Section.OVERVIEW);
        String id = frame.projectId();
        return Answer.show(new View.ProjectTree(
                frame,
                new Catalog(visit.call()).project(visit.locator()).orElse(null),
                visit.summary().orElse(null),
                Branches.under(visit, id, id, Href.project("", id))));
    }

    static Answer agentContext(Visit visit) {
        return Answer.show(new View.AgentContext(
                visit.frame(Frame.Section.CONTEXT),
                new StartContext(visit.call()).text(visit.locator(), StartContext.DEFAULT_BUDGET)));
    }
}
