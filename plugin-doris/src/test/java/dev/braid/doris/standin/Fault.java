package dev.braid.doris.standin;

/** What can be made to go wrong in the {@link StandIn}. */
public enum Fault {
    /** The BE drops the connection in the middle of the body, and rolls back. */
    BODY_CUT,
    /** The BE answers Fail, for no fault of the rows. */
    LOAD_FAILS,
    /** The load is committed or pre-committed, and its reply is lost. */
    LOAD_REPLY_LOST,
    /** The reply is lost, and the next two attempts find the load still running. */
    LOAD_SLOW,
    /** The reply is lost, and the load never ends. */
    LOAD_STUCK,
    /** The BE holds the load until {@link StandIn#release}. */
    LOAD_HELD,
    PUBLISH_TIMEOUT,
    /** The BE loses a row, and says so only in its counts. */
    ROW_DROPPED,
    COMMIT_FAILS,
    COMMIT_REPLY_LOST,
    /** A request to commit, to abort or for a label's state gets no reply. */
    CONTROL_SILENT,
    DDL_FAILS,
    SWAP_FAILS,
    SWAP_REPLY_LOST
}
