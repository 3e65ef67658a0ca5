package memorymcp.studio.view;

import java.util.List;

/**
 * One page of a list, and the way to its neighbours.
 *
 * @param list the list's address, without {@code parameter}
 * @param number counted from 1
 */
public record Pager(Href list, String parameter, int number, int size, long total) {
    /** The size of most pages. */
    public static final int ROWS = 25;

    public long pages() {
        return Math.max(1, (total + size - 1) / size);
    }

    public Href to(long page) {
        return list.with(parameter, page > 1 ? page : null);
    }

    /** This page of a list that is at hand whole. */
    public <T> List<T> of(List<T> all) {
        return all.stream().skip((number - 1L) * size).limit(size).toList();
    }
}
