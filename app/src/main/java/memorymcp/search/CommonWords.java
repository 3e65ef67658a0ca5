package memorymcp.search;

import java.util.Set;

/**
 * Everyday English words. In a small project every word is rare, so counts alone cannot tell a word that names a
 * subject from one that any two sentences might share. Only queries use the list, so it can change freely.
 */
final class CommonWords {
    /** As stems. */
    private static final Set<String> TERMS = Lexicon.words("""
            abl actual add ago all allow alreadi alway anoth answer anyon anyth area around ask avail away back bad \
            base becom begin best better between big book bring busi buy call care case caus chang check choos citi \
            close come common compani consid correct cost countri creat current day decid differ down earli easi \
            end enough even event ever everi exampl explain fact famili far fast favorit feel few find first follow \
            free friend full game general get give go good great group grow hand happen hard head help high hold home \
            hour hous idea import includ instead interest keep kind know larg last late later lead learn least leav \
            left less let life light like line littl live long look lose lot love low main make man mani mean meet \
            minut money month more morn most move name near need never new next night no not now number off offer \
            often old onc one onli open order other out over own part pay peopl per person place plan play pleas point \
            possibl problem proper provid put question quick rather read real realli reason recent recommend right \
            run same say second see seem set short show side simpl sinc small someon someth sort start state stay \
            still stop suggest sure take talk tell thing think three through time today togeth top tri turn two type \
            under until up use usual want water way week well without woman word work world write wrong year yet""");

    private CommonWords() {}

    static boolean contains(String term) {
        return TERMS.contains(term);
    }
}
