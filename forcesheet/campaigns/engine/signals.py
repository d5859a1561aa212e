from django.dispatch import Signal

#: Sent after an action has run and before its event is stored, with `play`, `action`, `subject`,
#: `form` and `outcome`. What a receiver saves or tells becomes part of that event.
acted = Signal()

#: Sent once an event is stored, still inside its transaction, with `event`, `lines` and `changes`.
recorded = Signal()
