/* A second module in two versions, whose types change their storage, their role or their text. */
#ifndef FORMS_H
#define FORMS_H

#include <ecsgen/schema.h>

EG_MODULE(forms);

// clang-format off
#if VERSION == 1
#define FORMS_NUMBER struct { int number; }
#else
#define FORMS_NUMBER struct { int number; double gained[9]; }
#endif

EG_COMPONENT(tracked) typedef struct { EG_KEY int number; } Score;
EG_COMPONENT(sparse) typedef FORMS_NUMBER SparseWider;
EG_RELATION(tree) typedef FORMS_NUMBER TreeWider;
EG_RELATION(fragmenting) typedef FORMS_NUMBER FragmentingWider;
EG_MESSAGE() typedef struct { int number; } News;
EG_MESSAGE() typedef FORMS_NUMBER NewsWider;
EG_TAG(Star);

#if VERSION == 1
EG_COMPONENT() typedef FORMS_NUMBER ToSparse;
EG_COMPONENT(sparse) typedef FORMS_NUMBER ToToggle;
EG_COMPONENT() typedef struct { int number; } ToTracked;
EG_RELATION() typedef FORMS_NUMBER ToTree;
EG_RELATION(tree) typedef FORMS_NUMBER ToFragmenting;
EG_RELATION() typedef FORMS_NUMBER ToSymmetric;
EG_COMPONENT() typedef FORMS_NUMBER ToMessage;
EG_COMPONENT() typedef FORMS_NUMBER ToRelation;
EG_RESOURCE() typedef FORMS_NUMBER ToComponent;
EG_COMPONENT(drop(card_drop))
typedef struct { char shorter[8], owned[8]; int old_count; EG_COUNT(old_count) int *marks; } Card;
EG_COMPONENT() typedef struct { char longer[4]; } Title;
typedef enum { FIRE, ICE } School;
EG_COMPONENT() typedef struct { School school; EG_SWITCH(school) union { EG_CASE(FIRE) int heat; EG_CASE(ICE) float cold; } as; } Spell;
EG_COMPONENT() typedef struct { int cents; } Price;
EG_QUERY(watched, has Star) typedef struct { const Score *score; } Famous;
#else
EG_COMPONENT(sparse) typedef FORMS_NUMBER ToSparse;
EG_COMPONENT(toggle) typedef FORMS_NUMBER ToToggle;
EG_COMPONENT(tracked) typedef struct { int number; } ToTracked;
EG_RELATION(tree) typedef FORMS_NUMBER ToTree;
EG_RELATION(fragmenting) typedef FORMS_NUMBER ToFragmenting;
EG_RELATION(symmetric) typedef FORMS_NUMBER ToSymmetric;
EG_MESSAGE() typedef FORMS_NUMBER ToMessage;
EG_RELATION() typedef FORMS_NUMBER ToRelation;
EG_COMPONENT() typedef FORMS_NUMBER ToComponent;
EG_COMPONENT(drop(card_drop))
typedef struct { char shorter[4]; EG_TEXT char *owned; int count; EG_COUNT(count) int *marks; } Card;
EG_COMPONENT(default(.longer = "unnamed")) typedef struct { char longer[8]; } Title;
typedef enum { ICE, FIRE } School;
EG_COMPONENT() typedef struct { EG_SWITCH(school) union { EG_CASE(ICE) double cold; EG_CASE(FIRE) int heat; } as; School school; } Spell;
typedef struct { int cents; } OldPrice;
EG_COMPONENT(from(OldPrice, price_from)) typedef struct { int euros; } Price;
void price_from(Price *price, const OldPrice *old);
EG_QUERY(watched, lacks Star) typedef struct { const Score *score; } Famous;
#endif
void card_drop(Card *card);

EG_QUERY(changed Score) typedef struct { const Score *score; } Scored;
EG_SYSTEM(uses(Scored, Famous), receives(News, NewsWider), sends(News, NewsWider)) void report(eg_world *world);
// clang-format on

#endif
