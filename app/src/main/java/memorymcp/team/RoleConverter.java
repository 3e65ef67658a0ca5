package memorymcp.team;

import java.util.List;
import memorymcp.memory.Named;
import memorymcp.project.Caller;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A role on the command line, in any letter case. */
final class RoleConverter implements ITypeConverter<Caller.Role> {
    @Override
    public Caller.Role convert(String text) {
        return Named.find(List.of(Caller.Role.values()), text)
                .orElseThrow(() -> new TypeConversionException("give reader, writer or admin."));
    }
}
