package memorymcp.transfer;

/** One record of the input cannot be imported. The message is a clause such as "title is missing". */
final class BadRecord extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadRecord(String reason) {
        super(reason, null, false, false);
    }
}
