package memorymcp.transfer;

import java.nio.file.Path;
import java.time.Clock;
import memorymcp.memory.Warnings;

/**
 * What a reader of one input is given.
 *
 * @param name what messages call the input
 * @param intake leads to {@code spool}
 */
record Reading(
        Path file,
        String name,
        Intake intake,
        Spool spool,
        Destinations destinations,
        Problems problems,
        Warnings warnings,
        Scratch scratch,
        Clock clock) {}
