@import java.util.List
@import memorymcp.studio.view.Run
@param List<Run> runs
<%-- One line, because white space between the runs would show. --%>@for(Run run : runs)@if(run.kind() == Run.Kind.MATCHED)<mark>${run.text()}</mark>@elseif(run.kind() == Run.Kind.REMOVED)<del>${run.text()}</del>@elseif(run.kind() == Run.Kind.ADDED)<ins>${run.text()}</ins>@elseif(run.kind() == Run.Kind.GAP)<span class="gap">${run.text()}</span>@else${run.text()}@endif@endfor
