package dev.braid.execution;

import dev.braid.spi.data.Batch;
import java.util.List;

/** Decides, during one run of a query, which fragments are read ahead so that their join keys can narrow the others. */
public interface ReadOrder {
    /** The next fragments to read to their ends, side by side; none when no more are worth waiting for. */
    List<Fragment> next();

    /** Shows a batch of such a fragment. Calls for different fragments may come at once. */
    void observe(Fragment fragment, Batch batch);

    /** The fragments that were not read ahead, narrowed. One that is in neither list has no rows that matter. */
    List<Fragment> rest();
}
