package dev.braid.statement;

import java.util.List;

/** A statement that has a plan to show. */
interface Explainable {
    /** The plan's lines. To analyze is to run the statement, and add its figures. */
    List<String> explain(Task task, boolean analyze);
}
